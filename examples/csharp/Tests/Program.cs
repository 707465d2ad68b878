// Tries the client on a real server. tests/client/test_csharp.py runs it, and reads what it prints.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Reachsim;
using Reachsim.Protocol;

var options = args.Skip(1).ToArray();
Console.WriteLine(await CodeOf(() => LocalServer.StartAsync("no-such-program")));
Console.WriteLine(await CodeOf(() => LocalServer.StartAsync(args[0], "--tps", "0")));

var first = await LocalServer.StartAsync(args[0], options);
Console.WriteLine(await CodeOf(() => Host.ConnectAsync(first.Address, "guess")));
await using var player = await Player.JoinAsync(first.Address, new Hello { Name = "Åda \"Q\"", Character = "west" });
var start = await player.ReceiveAsync<Snapshot>();
Console.WriteLine($"{start.You.Name} knows {start.Learned![0].Value} at {start.You.X},{start.You.Y}");
Console.WriteLine(await CodeOf(() => player.RequestAsync(new Tick())));
player.Act("talk", 404);
Console.WriteLine((await player.ReceiveAsync<Refused>()).Code);

await Acknowledged(player.Move("s"));
first.Process.Kill();
await first.DisposeAsync();
var whileDown = player.Move("e");
await using (var second = await LocalServer.StartAsync(args[0], options[..^2]))  // the game keeps its pack
{
    player.Address = second.Address;
    await Acknowledged(whileDown);
    Snapshot now;
    do now = await player.ReceiveAsync<Snapshot>();
    while (now.You.X == start.You.X);
    Console.WriteLine($"character {player.EntityId} at {now.You.X},{now.You.Y}");

    await using var host = await Host.ConnectAsync(second.Address, second.OperatorToken, ownsClock: true);
    await host.LoadLevelAsync(Enumerable.Repeat(string.Concat(Enumerable.Repeat(".#", 150)), 200).ToList(), new Dictionary<string, Place>());
    var lines = await host.RequestAsync(new Query { What = "tiles", Region = 100 });  // too long for one frame
    Console.WriteLine($"{lines.Rows.Count} lines");
    Console.WriteLine(await CodeOf(async () => { while (true) await player.ReceiveAsync<Snapshot>(); }));
}

async Task Acknowledged(long seq)
{
    while ((await player.ReceiveAsync<Snapshot>()).Ack < seq) { }
}

static async Task<string> CodeOf(Func<Task> attempt)
{
    try { await attempt(); }
    catch (ReachsimException error) { return error.Code; }
    return "no error";
}
