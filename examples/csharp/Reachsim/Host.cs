using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Reachsim.Protocol;

namespace Reachsim
{
    /// <summary>A game engine that moves bodies. After each tick it receives Bodies, and after a reconnection a full one.</summary>
    public sealed class Host : Connection
    {
        const int BodiesAFrame = 300, TilesAFrame = 2000, PlacesAFrame = 40;

        Host(Uri address, Hello hello) : base(address, hello) { }

        public static async Task<Host> ConnectAsync(Uri address, string operatorToken, bool ownsClock = false)
        {
            var host = new Host(address, new Hello { Role = "host", Token = operatorToken, OwnsClock = ownsClock });
            await host.OpenAsync().ConfigureAwait(false);
            return host;
        }

        /// <summary>Begins a new game on a grid of square metres, north first.</summary>
        public async Task LoadLevelAsync(IReadOnlyList<string> tiles, IReadOnlyDictionary<string, Place> places, long? seed = null)
        {
            var parts = tiles.Chunk(Math.Max(1, TilesAFrame / tiles[0].Length)).Select(rows => ("tiles", (object)rows))
                .Concat(places.Chunk(PlacesAFrame).Select(some => ("places", (object)some.ToDictionary(one => one.Key, one => one.Value.AsData()))));
            foreach (var (key, part) in parts)
                await RequestAsync(new Level { Location = new() { [key] = part }, More = true }).ConfigureAwait(false);
            await RequestAsync(new Level { Location = new(), Seed = seed }).ConfigureAwait(false);
        }

        /// <summary>Says where bodies are, in tiles of half a metre. From then on they are yours to move.</summary>
        public void Relocate(IEnumerable<(long Id, long X, long Y, long Z)> bodies)
        {
            foreach (var some in bodies.Chunk(BodiesAFrame))
                Send(new Drive { Bodies = some.Select(body => new List<long> { body.Id, body.X, body.Y, body.Z }).ToList() });
        }

        public void Arrived(long id) => Send(new Drive { Arrived = new() { id } });

        public void Failed(long id) => Send(new Drive { Failed = new() { id } });

        public void HandBack(long id) => Send(new Drive { HandBack = new() { id } });

        public void SetTile(long x, long y, string tile) => Send(new SetTile { At = new() { x, y }, Tile = tile });

        /// <summary>A feature's input, such as occur, hurt or noise, or one of your own game's.</summary>
        public void Command(string action, Dictionary<string, object> args) => Send(new FeatureCommand { Action = action, Args = args });

        /// <summary>For a host that owns the clock. When it returns, that tick's Bodies can be received.</summary>
        public Task TickAsync(long ticks = 1) => RequestAsync(new Tick { Ticks = ticks });
    }

    /// <summary>A rectangle of a level, in metres. Its kind is home, work or social.</summary>
    public sealed record Place(string Kind, int X, int Y, int Width, int Height, int Residents = 0, string? Building = null)
    {
        internal object AsData() =>
            new { kind = Kind, x = X, y = Y, width = Width, height = Height, residents = Residents, building = Building };
    }
}
