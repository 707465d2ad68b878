// A game that moves its own bodies: dotnet run --project TinyHost -- PATH_OF_REACHSIM [options of `reachsim serve`]
using System;
using System.Collections.Generic;
using System.Linq;
using Reachsim;
using Reachsim.Protocol;

string[] level =
{
    "##############..........",
    "#b.b.b#.s.s.s#..........",
    "#.....#......#...d.d.d..",
    "#b.b.b#.s.s.s#..........",
    "###+######+###...d.d.d..",
    "........................",
    "........................",
};
var places = new Dictionary<string, Place>
{
    ["cottage"] = new("home", 1, 1, 5, 3, Residents: 5),
    ["inn"] = new("social", 7, 1, 6, 3),
    ["yard"] = new("work", 16, 1, 7, 5, Building: "office"),
};

await using var server = await LocalServer.StartAsync(args[0], new[] { "--saved", "0" }.Concat(args.Skip(1)).ToArray());
await using var host = await Host.ConnectAsync(server.Address, server.OperatorToken, ownsClock: true);
await host.LoadLevelAsync(level, places);

var bodies = new Dictionary<long, Body>();
for (var tick = 1; tick <= 600; tick++)
{
    await host.TickAsync();
    while (host.TryReceive(out var message))
    {
        if (message is Bodies update) Apply(update);
        if (message is Refused refused) Console.WriteLine($"Refused: {refused.Message}");
    }
    foreach (var body in bodies.Values) body.Step(level, host);
    host.Relocate(bodies.Values.Select(body => (body.Id, body.X, body.Y, 0L)));
    if (tick == 20)
        host.Command("occur", new() { ["kind"] = "theft", ["actor"] = bodies.Keys.First(), ["thing"] = "purse" });
}

var theft = (await host.RequestAsync(new Query { What = "history", Kind = "theft" })).Rows[0];
var status = (await host.RequestAsync(new Query { What = "status" })).Rows[0];
Console.WriteLine($"{theft["text"]} {theft["believers"]} people know of it.");
Console.WriteLine($"They took {bodies.Values.Sum(body => body.Steps)} steps. {status["game"]} ends on {status["hash"]}");

void Apply(Bodies update)
{
    if (update.Full) bodies.Clear();
    foreach (var id in update.Despawn.Where(bodies.Remove)) host.HandBack(id);
    foreach (var one in update.Spawn) bodies[one.EntityId] = new Body(one.EntityId, one.Name, one.X, one.Y);
    foreach (var goal in update.Goals) bodies[goal.EntityId].Goal = goal.At == null ? null : (goal.At[0], goal.At[1]);
    foreach (var line in update.Speech) Console.WriteLine($"{bodies[line.Speaker].Name}: {line.Text}");
}
