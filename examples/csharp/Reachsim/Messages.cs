// Generated from the protocol's schema by `make docs`. docs/protocol.md says what each key means.
using System;
using System.Collections.Generic;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Reachsim.Protocol
{
    public abstract partial class Reply
    {
        internal static readonly Dictionary<string, Type> Classes = new()
        {
            ["welcome"] = typeof(Welcome),
            ["snapshot"] = typeof(Snapshot),
            ["refused"] = typeof(Refused),
            ["error"] = typeof(Error),
            ["result"] = typeof(Result),
            ["event"] = typeof(Event),
            ["bodies"] = typeof(Bodies),
            ["voiced"] = typeof(Voiced),
        };
    }

    public sealed class BackUp : Request
    {
        [JsonPropertyName("type")] public override string Type => "back_up";
        [JsonPropertyName("target")] public long Target { get; set; }
    }

    public sealed class Blow
    {
        [JsonPropertyName("landed")] public bool Landed { get; set; }
        [JsonPropertyName("attacker")] public long? Attacker { get; set; }
        [JsonPropertyName("target")] public long? Target { get; set; }
        [JsonPropertyName("weapon")] public string? Weapon { get; set; }
        [JsonPropertyName("direction")] public string? Direction { get; set; }
    }

    public sealed class Bodies : Reply
    {
        [JsonPropertyName("tick")] public long Tick { get; set; }
        [JsonPropertyName("minute")] public long Minute { get; set; }
        [JsonPropertyName("full")] public bool Full { get; set; }
        [JsonPropertyName("despawn")] public List<long> Despawn { get; set; } = default!;
        [JsonPropertyName("spawn")] public List<Spawned> Spawn { get; set; } = default!;
        [JsonPropertyName("moves")] public List<List<long>> Moves { get; set; } = default!;
        [JsonPropertyName("poses")] public List<Pose> Poses { get; set; } = default!;
        [JsonPropertyName("goals")] public List<Goal> Goals { get; set; } = default!;
        [JsonPropertyName("speech")] public List<Speech> Speech { get; set; } = default!;
        [JsonPropertyName("events")] public List<Dictionary<string, JsonElement>> Events { get; set; } = default!;
        [JsonPropertyName("type")] public override string Type => "bodies";
        [JsonPropertyName("more")] public bool? More { get; set; }
    }

    public sealed class Budgets : Request
    {
        [JsonPropertyName("type")] public override string Type => "budgets";
        [JsonPropertyName("active")] public long? Active { get; set; }
        [JsonPropertyName("background")] public long? Background { get; set; }
    }

    public sealed class Claim
    {
        [JsonPropertyName("fact")] public string Fact { get; set; } = default!;
        [JsonPropertyName("value")] public JsonElement? Value { get; set; }
    }

    public sealed class Clock
    {
        [JsonPropertyName("day")] public long Day { get; set; }
        [JsonPropertyName("minute")] public long Minute { get; set; }
        [JsonPropertyName("phase")] public string Phase { get; set; } = default!;
    }

    public sealed class Contents
    {
        [JsonPropertyName("x")] public long X { get; set; }
        [JsonPropertyName("y")] public long Y { get; set; }
        [JsonPropertyName("target")] public long? Target { get; set; }
        [JsonPropertyName("items")] public Dictionary<string, long> Items { get; set; } = default!;
    }

    public sealed class Direct : Request
    {
        [JsonPropertyName("type")] public override string Type => "direct";
        [JsonPropertyName("target")] public long Target { get; set; }
        [JsonPropertyName("at")] public List<long> At { get; set; } = default!;
        [JsonPropertyName("activity")] public string? Activity { get; set; }
        [JsonPropertyName("minutes")] public long? Minutes { get; set; }
    }

    public sealed class Drive : Request
    {
        [JsonPropertyName("type")] public override string Type => "drive";
        [JsonPropertyName("bodies")] public List<List<long>>? Bodies { get; set; }
        [JsonPropertyName("space")] public long? Space { get; set; }
        [JsonPropertyName("arrived")] public List<long>? Arrived { get; set; }
        [JsonPropertyName("failed")] public List<long>? Failed { get; set; }
        [JsonPropertyName("hand_back")] public List<long>? HandBack { get; set; }
    }

    public sealed class Entity
    {
        [JsonPropertyName("condition")] public string? Condition { get; set; }
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("x")] public long X { get; set; }
        [JsonPropertyName("y")] public long Y { get; set; }
        [JsonPropertyName("z")] public long Z { get; set; }
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("facing")] public string Facing { get; set; } = default!;
        [JsonPropertyName("posture")] public string? Posture { get; set; }
        [JsonPropertyName("activity")] public string? Activity { get; set; }
        [JsonPropertyName("stance")] public string? Stance { get; set; }
        [JsonPropertyName("guard")] public bool? Guard { get; set; }
        [JsonPropertyName("masked")] public bool? Masked { get; set; }
        [JsonPropertyName("name")] public string? Name { get; set; }
        [JsonPropertyName("appearance")] public Dictionary<string, string>? Appearance { get; set; }
        [JsonPropertyName("talking_to")] public long? TalkingTo { get; set; }
        [JsonPropertyName("fields")] public Dictionary<string, JsonElement>? Fields { get; set; }
    }

    public sealed class Error : Reply
    {
        [JsonPropertyName("type")] public override string Type => "error";
        [JsonPropertyName("code")] public string Code { get; set; } = default!;
        [JsonPropertyName("message")] public string Message { get; set; } = default!;
        [JsonPropertyName("seq")] public long? Seq { get; set; }
    }

    public sealed class Event : Reply
    {
        [JsonPropertyName("type")] public override string Type => "event";
        [JsonPropertyName("topic")] public string Topic { get; set; } = default!;
        [JsonPropertyName("tick")] public long Tick { get; set; }
        [JsonPropertyName("rows")] public List<Dictionary<string, JsonElement>> Rows { get; set; } = default!;
        [JsonPropertyName("subject")] public JsonElement? Subject { get; set; }
        [JsonPropertyName("full")] public bool? Full { get; set; }
        [JsonPropertyName("more")] public bool? More { get; set; }
    }

    public sealed class FeatureCommand : Request
    {
        [JsonPropertyName("type")] public override string Type => "command";
        [JsonPropertyName("action")] public string Action { get; set; } = default!;
        [JsonPropertyName("args")] public Dictionary<string, object>? Args { get; set; }
    }

    public sealed class Games : Request
    {
        [JsonPropertyName("type")] public override string Type => "games";
    }

    public sealed class Goal
    {
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("at")] public List<long>? At { get; set; }
        [JsonPropertyName("activity")] public string? Activity { get; set; }
    }

    public sealed class Hello : Request
    {
        [JsonPropertyName("type")] public override string Type => "hello";
        [JsonPropertyName("protocol")] public long Protocol { get; set; }
        [JsonPropertyName("role")] public string? Role { get; set; }
        [JsonPropertyName("name")] public string? Name { get; set; }
        [JsonPropertyName("password")] public string? Password { get; set; }
        [JsonPropertyName("character")] public string? Character { get; set; }
        [JsonPropertyName("appearance")] public Dictionary<string, string>? Appearance { get; set; }
        [JsonPropertyName("token")] public string? Token { get; set; }
        [JsonPropertyName("owns_clock")] public bool? OwnsClock { get; set; }
    }

    public sealed class Helm : Request
    {
        [JsonPropertyName("type")] public override string Type => "helm";
        [JsonPropertyName("vessel")] public string Vessel { get; set; } = default!;
        [JsonPropertyName("order")] public string Order { get; set; } = default!;
    }

    public sealed class Incite : Request
    {
        [JsonPropertyName("type")] public override string Type => "incite";
        [JsonPropertyName("target")] public long Target { get; set; }
        [JsonPropertyName("against")] public long Against { get; set; }
    }

    public sealed class Input : Request
    {
        [JsonPropertyName("type")] public override string Type => "input";
        [JsonPropertyName("action")] public string Action { get; set; } = default!;
        [JsonPropertyName("direction")] public string? Direction { get; set; }
        [JsonPropertyName("target")] public long? Target { get; set; }
        [JsonPropertyName("x")] public long? X { get; set; }
        [JsonPropertyName("y")] public long? Y { get; set; }
        [JsonPropertyName("z")] public long? Z { get; set; }
        [JsonPropertyName("fact")] public string? Fact { get; set; }
        [JsonPropertyName("value")] public object? Value { get; set; }
        [JsonPropertyName("item")] public string? Item { get; set; }
        [JsonPropertyName("stance")] public string? Stance { get; set; }
        [JsonPropertyName("args")] public Dictionary<string, object>? Args { get; set; }
    }

    public sealed class Kick : Request
    {
        [JsonPropertyName("type")] public override string Type => "kick";
        [JsonPropertyName("target")] public long Target { get; set; }
        [JsonPropertyName("for_good")] public bool? ForGood { get; set; }
    }

    public sealed class KnownName
    {
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("name")] public string Name { get; set; } = default!;
    }

    public sealed class KnownOccurrence
    {
        [JsonPropertyName("occurrence")] public long Occurrence { get; set; }
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("args")] public Dictionary<string, string> Args { get; set; } = default!;
        [JsonPropertyName("text")] public string Text { get; set; } = default!;
        [JsonPropertyName("claims")] public List<PartClaim> Claims { get; set; } = default!;
    }

    public sealed class LastKnown
    {
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("x")] public long X { get; set; }
        [JsonPropertyName("y")] public long Y { get; set; }
        [JsonPropertyName("z")] public long Z { get; set; }
        [JsonPropertyName("zone")] public long Zone { get; set; }
        [JsonPropertyName("tick")] public long Tick { get; set; }
        [JsonPropertyName("confidence")] public string Confidence { get; set; } = default!;
        [JsonPropertyName("state")] public string State { get; set; } = default!;
        [JsonPropertyName("source")] public string Source { get; set; } = default!;
        [JsonPropertyName("name")] public string? Name { get; set; }
        [JsonPropertyName("teller")] public long? Teller { get; set; }
    }

    public sealed class Learned
    {
        [JsonPropertyName("fact")] public string Fact { get; set; } = default!;
        [JsonPropertyName("value")] public JsonElement? Value { get; set; }
        [JsonPropertyName("key")] public string Key { get; set; } = default!;
        [JsonPropertyName("args")] public Dictionary<string, string> Args { get; set; } = default!;
        [JsonPropertyName("text")] public string Text { get; set; } = default!;
        [JsonPropertyName("confidence")] public string Confidence { get; set; } = default!;
        [JsonPropertyName("state")] public string State { get; set; } = default!;
        [JsonPropertyName("source")] public string Source { get; set; } = default!;
        [JsonPropertyName("teller")] public long? Teller { get; set; }
        [JsonPropertyName("person")] public long? Person { get; set; }
        [JsonPropertyName("values")] public List<string>? Values { get; set; }
    }

    public sealed class Leave : Request
    {
        [JsonPropertyName("type")] public override string Type => "leave";
        [JsonPropertyName("for_good")] public bool? ForGood { get; set; }
    }

    public sealed class Level : Request
    {
        [JsonPropertyName("type")] public override string Type => "level";
        [JsonPropertyName("location")] public Dictionary<string, object> Location { get; set; } = default!;
        [JsonPropertyName("seed")] public long? Seed { get; set; }
        [JsonPropertyName("more")] public bool? More { get; set; }
    }

    public sealed class Line
    {
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("key")] public string Key { get; set; } = default!;
        [JsonPropertyName("args")] public Dictionary<string, string> Args { get; set; } = default!;
        [JsonPropertyName("text")] public string Text { get; set; } = default!;
        [JsonPropertyName("speaker")] public long? Speaker { get; set; }
        [JsonPropertyName("about")] public Dictionary<string, JsonElement>? About { get; set; }
    }

    public sealed class Load : Request
    {
        [JsonPropertyName("type")] public override string Type => "load";
        [JsonPropertyName("game")] public string? Game { get; set; }
        [JsonPropertyName("save")] public string? Save { get; set; }
    }

    public sealed class Look
    {
        [JsonPropertyName("lock")] public bool? Lock { get; set; }
        [JsonPropertyName("container")] public bool? Container { get; set; }
        [JsonPropertyName("look")] public long Id { get; set; }
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("walkable")] public bool Walkable { get; set; }
        [JsonPropertyName("blocks_sight")] public bool BlocksSight { get; set; }
        [JsonPropertyName("material")] public string Material { get; set; } = default!;
        [JsonPropertyName("visual_base")] public string VisualBase { get; set; } = default!;
        [JsonPropertyName("furniture")] public string? Furniture { get; set; }
        [JsonPropertyName("color")] public string? Color { get; set; }
        [JsonPropertyName("passage")] public string? Passage { get; set; }
        [JsonPropertyName("open")] public bool? Open { get; set; }
    }

    public sealed class NewGame : Request
    {
        [JsonPropertyName("type")] public override string Type => "new_game";
        [JsonPropertyName("seed")] public long? Seed { get; set; }
    }

    public sealed class NewGameOffer
    {
        [JsonPropertyName("title")] public string Title { get; set; } = default!;
        [JsonPropertyName("characters")] public List<string> Characters { get; set; } = default!;
        [JsonPropertyName("appearance")] public Dictionary<string, List<string>> Appearance { get; set; } = default!;
    }

    public sealed class Overlay : Request
    {
        [JsonPropertyName("type")] public override string Type => "overlay";
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("at")] public List<long> At { get; set; } = default!;
        [JsonPropertyName("radius")] public long? Radius { get; set; }
        [JsonPropertyName("intensity")] public long? Intensity { get; set; }
        [JsonPropertyName("direction")] public string? Direction { get; set; }
    }

    public sealed class PartClaim
    {
        [JsonPropertyName("part")] public string Part { get; set; } = default!;
        [JsonPropertyName("confidence")] public string Confidence { get; set; } = default!;
        [JsonPropertyName("state")] public string State { get; set; } = default!;
        [JsonPropertyName("source")] public string Source { get; set; } = default!;
        [JsonPropertyName("teller")] public long? Teller { get; set; }
        [JsonPropertyName("since")] public long? Since { get; set; }
        [JsonPropertyName("until")] public long? Until { get; set; }
        [JsonPropertyName("place")] public long? Place { get; set; }
        [JsonPropertyName("target")] public long? Target { get; set; }
        [JsonPropertyName("actor")] public long? Actor { get; set; }
        [JsonPropertyName("looks")] public Dictionary<string, string>? Looks { get; set; }
        [JsonPropertyName("thing")] public string? Thing { get; set; }
    }

    public sealed class Ping : Request
    {
        [JsonPropertyName("type")] public override string Type => "ping";
    }

    public sealed class Plant : Request
    {
        [JsonPropertyName("type")] public override string Type => "plant";
        [JsonPropertyName("target")] public long Target { get; set; }
        [JsonPropertyName("fact")] public string Fact { get; set; } = default!;
        [JsonPropertyName("value")] public object? Value { get; set; }
    }

    public sealed class Pose
    {
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("posture")] public string Posture { get; set; } = default!;
        [JsonPropertyName("activity")] public string? Activity { get; set; }
        [JsonPropertyName("appearance")] public Dictionary<string, string>? Appearance { get; set; }
    }

    public sealed class Query : Request
    {
        [JsonPropertyName("type")] public override string Type => "query";
        [JsonPropertyName("what")] public string? What { get; set; }
        [JsonPropertyName("target")] public long? Target { get; set; }
        [JsonPropertyName("targets")] public List<long>? Targets { get; set; }
        [JsonPropertyName("region")] public long? Region { get; set; }
        [JsonPropertyName("z")] public long? Z { get; set; }
        [JsonPropertyName("component")] public string? Component { get; set; }
        [JsonPropertyName("column")] public string? Column { get; set; }
        [JsonPropertyName("tier")] public string? Tier { get; set; }
        [JsonPropertyName("fact")] public string? Fact { get; set; }
        [JsonPropertyName("kind")] public string? Kind { get; set; }
        [JsonPropertyName("occurrence")] public long? Occurrence { get; set; }
        [JsonPropertyName("listener")] public long? Listener { get; set; }
    }

    public sealed class Refused : Reply
    {
        [JsonPropertyName("type")] public override string Type => "refused";
        [JsonPropertyName("seq")] public long Seq { get; set; }
        [JsonPropertyName("code")] public string Code { get; set; } = default!;
        [JsonPropertyName("message")] public string Message { get; set; } = default!;
        [JsonPropertyName("entity_id")] public long? EntityId { get; set; }
    }

    public sealed class Remove : Request
    {
        [JsonPropertyName("type")] public override string Type => "remove";
        [JsonPropertyName("target")] public long Target { get; set; }
    }

    public sealed class Restore : Request
    {
        [JsonPropertyName("type")] public override string Type => "restore";
        [JsonPropertyName("target")] public long Target { get; set; }
    }

    public sealed class Result : Reply
    {
        [JsonPropertyName("type")] public override string Type => "result";
        [JsonPropertyName("seq")] public long Seq { get; set; }
        [JsonPropertyName("request")] public string Request { get; set; } = default!;
        [JsonPropertyName("tick")] public long Tick { get; set; }
        [JsonPropertyName("rows")] public List<Dictionary<string, JsonElement>> Rows { get; set; } = default!;
        [JsonPropertyName("more")] public bool? More { get; set; }
    }

    public sealed class Resync : Request
    {
        [JsonPropertyName("type")] public override string Type => "resync";
    }

    public sealed class Save : Request
    {
        [JsonPropertyName("type")] public override string Type => "save";
        [JsonPropertyName("quick")] public bool? Quick { get; set; }
    }

    public sealed class Say : Request
    {
        [JsonPropertyName("type")] public override string Type => "say";
        [JsonPropertyName("target")] public long Target { get; set; }
        [JsonPropertyName("text")] public string Text { get; set; } = default!;
    }

    public sealed class Sensed
    {
        [JsonPropertyName("x")] public long X { get; set; }
        [JsonPropertyName("y")] public long Y { get; set; }
        [JsonPropertyName("z")] public long Z { get; set; }
        [JsonPropertyName("sense")] public string Sense { get; set; } = default!;
        [JsonPropertyName("facing")] public string? Facing { get; set; }
        [JsonPropertyName("posture")] public string? Posture { get; set; }
    }

    public sealed class SetSpeed : Request
    {
        [JsonPropertyName("type")] public override string Type => "speed";
        [JsonPropertyName("speed")] public string Speed { get; set; } = default!;
        [JsonPropertyName("hold")] public bool? Hold { get; set; }
    }

    public sealed class SetTile : Request
    {
        [JsonPropertyName("type")] public override string Type => "set_tile";
        [JsonPropertyName("at")] public List<long> At { get; set; } = default!;
        [JsonPropertyName("tile")] public string Tile { get; set; } = default!;
    }

    public sealed class Sheet
    {
        [JsonPropertyName("health")] public List<long>? Health { get; set; }
        [JsonPropertyName("power")] public long Power { get; set; }
        [JsonPropertyName("skills")] public Dictionary<string, long> Skills { get; set; } = default!;
        [JsonPropertyName("items")] public Dictionary<string, long> Items { get; set; } = default!;
        [JsonPropertyName("relationships")] public List<Dictionary<string, JsonElement>>? Relationships { get; set; }
        [JsonPropertyName("testimony")] public List<Dictionary<string, JsonElement>>? Testimony { get; set; }
        [JsonPropertyName("wearing")] public List<string>? Wearing { get; set; }
        [JsonPropertyName("senses")] public List<string> Senses { get; set; } = default!;
        [JsonPropertyName("stances")] public List<string> Stances { get; set; } = default!;
    }

    public sealed class Skip : Request
    {
        [JsonPropertyName("type")] public override string Type => "skip";
        [JsonPropertyName("until")] public string? Until { get; set; }
        [JsonPropertyName("minutes")] public long? Minutes { get; set; }
        [JsonPropertyName("ticks")] public long? Ticks { get; set; }
    }

    public sealed class Snapshot : Reply
    {
        [JsonPropertyName("blows")] public List<Blow>? Blows { get; set; }
        [JsonPropertyName("contents")] public Contents? Contents { get; set; }
        [JsonPropertyName("tick")] public long Tick { get; set; }
        [JsonPropertyName("clock")] public Clock Clock { get; set; } = default!;
        [JsonPropertyName("you")] public You You { get; set; } = default!;
        [JsonPropertyName("entities")] public List<Entity> Entities { get; set; } = default!;
        [JsonPropertyName("fields")] public Dictionary<string, JsonElement>? Fields { get; set; }
        [JsonPropertyName("full")] public bool? Full { get; set; }
        [JsonPropertyName("looks")] public List<Look>? Looks { get; set; }
        [JsonPropertyName("zones")] public List<Zone>? Zones { get; set; }
        [JsonPropertyName("tiles")] public List<List<long>>? Tiles { get; set; }
        [JsonPropertyName("visible")] public List<List<long>>? Visible { get; set; }
        [JsonPropertyName("verbs")] public List<VerbInReach>? Verbs { get; set; }
        [JsonPropertyName("sheet")] public Sheet? Sheet { get; set; }
        [JsonPropertyName("traces")] public List<Sensed>? Traces { get; set; }
        [JsonPropertyName("last_known")] public List<LastKnown>? LastKnown { get; set; }
        [JsonPropertyName("last_known_gone")] public List<long>? LastKnownGone { get; set; }
        [JsonPropertyName("learned")] public List<Learned>? Learned { get; set; }
        [JsonPropertyName("forgotten")] public List<Claim>? Forgotten { get; set; }
        [JsonPropertyName("occurrences")] public List<KnownOccurrence>? Occurrences { get; set; }
        [JsonPropertyName("occurrences_gone")] public List<long>? OccurrencesGone { get; set; }
        [JsonPropertyName("names")] public List<KnownName>? Names { get; set; }
        [JsonPropertyName("sounds")] public List<Sound>? Sounds { get; set; }
        [JsonPropertyName("lines")] public List<Line>? Lines { get; set; }
        [JsonPropertyName("type")] public override string Type => "snapshot";
        [JsonPropertyName("ack")] public long Ack { get; set; }
        [JsonPropertyName("sim_speed")] public string SimSpeed { get; set; } = default!;
        [JsonPropertyName("skipping")] public bool? Skipping { get; set; }
        [JsonPropertyName("skip_votes")] public List<long>? SkipVotes { get; set; }
        [JsonPropertyName("more")] public bool? More { get; set; }
    }

    public sealed class Sound
    {
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("direction")] public string Direction { get; set; } = default!;
        [JsonPropertyName("near")] public bool Near { get; set; }
    }

    public sealed class Spawn : Request
    {
        [JsonPropertyName("type")] public override string Type => "spawn";
        [JsonPropertyName("at")] public List<long>? At { get; set; }
        [JsonPropertyName("start")] public string? Start { get; set; }
        [JsonPropertyName("name")] public string? Name { get; set; }
    }

    public sealed class Spawned
    {
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("x")] public long X { get; set; }
        [JsonPropertyName("y")] public long Y { get; set; }
        [JsonPropertyName("z")] public long Z { get; set; }
        [JsonPropertyName("space")] public long Space { get; set; }
        [JsonPropertyName("facing")] public string Facing { get; set; } = default!;
        [JsonPropertyName("name")] public string Name { get; set; } = default!;
        [JsonPropertyName("appearance")] public Dictionary<string, string> Appearance { get; set; } = default!;
        [JsonPropertyName("is_player")] public bool IsPlayer { get; set; }
    }

    public sealed class Speech
    {
        [JsonPropertyName("speaker")] public long Speaker { get; set; }
        [JsonPropertyName("listener")] public long Listener { get; set; }
        [JsonPropertyName("key")] public string Key { get; set; } = default!;
        [JsonPropertyName("args")] public Dictionary<string, string> Args { get; set; } = default!;
        [JsonPropertyName("text")] public string Text { get; set; } = default!;
    }

    public sealed class Stage : Request
    {
        [JsonPropertyName("type")] public override string Type => "stage";
        [JsonPropertyName("at")] public List<long> At { get; set; } = default!;
        [JsonPropertyName("fact")] public string Fact { get; set; } = default!;
        [JsonPropertyName("value")] public object? Value { get; set; }
        [JsonPropertyName("loudness")] public long? Loudness { get; set; }
    }

    public sealed class Subscribe : Request
    {
        [JsonPropertyName("type")] public override string Type => "subscribe";
        [JsonPropertyName("topics")] public List<string> Topics { get; set; } = default!;
        [JsonPropertyName("target")] public long? Target { get; set; }
        [JsonPropertyName("fact")] public string? Fact { get; set; }
    }

    public sealed class Tick : Request
    {
        [JsonPropertyName("type")] public override string Type => "tick";
        [JsonPropertyName("ticks")] public long? Ticks { get; set; }
    }

    public sealed class VerbInReach
    {
        [JsonPropertyName("verb")] public string Verb { get; set; } = default!;
        [JsonPropertyName("topic")] public string Topic { get; set; } = default!;
        [JsonPropertyName("targets")] public List<long> Targets { get; set; } = default!;
        [JsonPropertyName("tiles")] public List<List<long>> Tiles { get; set; } = default!;
    }

    public sealed class Voiced : Reply
    {
        [JsonPropertyName("type")] public override string Type => "voiced";
        [JsonPropertyName("seq")] public long Seq { get; set; }
        [JsonPropertyName("speaker")] public long Speaker { get; set; }
        [JsonPropertyName("text")] public string Text { get; set; } = default!;
        [JsonPropertyName("plain")] public string Plain { get; set; } = default!;
    }

    public sealed class Welcome : Reply
    {
        [JsonPropertyName("type")] public override string Type => "welcome";
        [JsonPropertyName("protocol")] public long Protocol { get; set; }
        [JsonPropertyName("role")] public string Role { get; set; } = default!;
        [JsonPropertyName("tps")] public double Tps { get; set; }
        [JsonPropertyName("ticks_per_minute")] public long TicksPerMinute { get; set; }
        [JsonPropertyName("title")] public string Title { get; set; } = default!;
        [JsonPropertyName("single_player")] public bool SinglePlayer { get; set; }
        [JsonPropertyName("voice")] public bool? Voice { get; set; }
        [JsonPropertyName("characters")] public List<string>? Characters { get; set; }
        [JsonPropertyName("appearance")] public Dictionary<string, List<string>>? Appearance { get; set; }
        [JsonPropertyName("new_game")] public NewGameOffer? NewGame { get; set; }
        [JsonPropertyName("entity_id")] public long? EntityId { get; set; }
        [JsonPropertyName("token")] public string? Token { get; set; }
        [JsonPropertyName("ack")] public long? Ack { get; set; }
    }

    public sealed class You
    {
        [JsonPropertyName("condition")] public string? Condition { get; set; }
        [JsonPropertyName("entity_id")] public long EntityId { get; set; }
        [JsonPropertyName("x")] public long X { get; set; }
        [JsonPropertyName("y")] public long Y { get; set; }
        [JsonPropertyName("z")] public long Z { get; set; }
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("facing")] public string Facing { get; set; } = default!;
        [JsonPropertyName("posture")] public string? Posture { get; set; }
        [JsonPropertyName("activity")] public string? Activity { get; set; }
        [JsonPropertyName("stance")] public string? Stance { get; set; }
        [JsonPropertyName("guard")] public bool? Guard { get; set; }
        [JsonPropertyName("masked")] public bool? Masked { get; set; }
        [JsonPropertyName("name")] public string? Name { get; set; }
        [JsonPropertyName("appearance")] public Dictionary<string, string>? Appearance { get; set; }
        [JsonPropertyName("talking_to")] public long? TalkingTo { get; set; }
        [JsonPropertyName("fields")] public Dictionary<string, JsonElement>? Fields { get; set; }
        [JsonPropertyName("zone")] public long Zone { get; set; }
        [JsonPropertyName("means")] public long Means { get; set; }
        [JsonPropertyName("walking_to")] public List<long>? WalkingTo { get; set; }
        [JsonPropertyName("passage")] public string? Passage { get; set; }
        [JsonPropertyName("floors")] public List<long>? Floors { get; set; }
    }

    public sealed class Zone
    {
        [JsonPropertyName("zone")] public long Id { get; set; }
        [JsonPropertyName("kind")] public string Kind { get; set; } = default!;
        [JsonPropertyName("building")] public string? Building { get; set; }
        [JsonPropertyName("name")] public string? Name { get; set; }
        [JsonPropertyName("address")] public string? Address { get; set; }
        [JsonPropertyName("location")] public string Location { get; set; } = default!;
        [JsonPropertyName("origin")] public List<long> Origin { get; set; } = default!;
    }
}
