using System.Collections.Generic;
using Reachsim;

/// <summary>Stands in for an engine's character controller and navmesh.</summary>
sealed class Body
{
    public Body(long id, string name, long x, long y) => (Id, Name, X, Y) = (id, name, x, y);

    public long Id { get; }
    public string Name { get; }
    public long X { get; private set; }
    public long Y { get; private set; }
    public int Steps { get; private set; }
    public (long X, long Y)? Goal { get; set; }

    public void Step(string[] level, Host host)
    {
        if (Goal is not { } goal) return;
        if (goal == (X, Y))
        {
            host.Arrived(Id);
            Goal = null;
        }
        else if (NextTile(level, goal) is { } next)
        {
            (X, Y) = next;
            Steps++;
        }
        else
        {
            host.Failed(Id);
            Goal = null;
        }
    }

    /// <summary>Floods out from the goal until it reaches this body.</summary>
    (long, long)? NextTile(string[] level, (long X, long Y) goal)
    {
        var seen = new HashSet<(long, long)> { goal };
        for (var edge = new Queue<(long X, long Y)>(seen); edge.TryDequeue(out var tile);)
            foreach (var (x, y) in new[] { (tile.X + 1, tile.Y), (tile.X - 1, tile.Y), (tile.X, tile.Y + 1), (tile.X, tile.Y - 1) })
            {
                if ((x, y) == (X, Y)) return tile;
                var isOpen = x >= 0 && y >= 0 && y / 2 < level.Length && x / 2 < level[0].Length && level[y / 2][(int)x / 2] != '#';
                if (isOpen && seen.Add((x, y))) edge.Enqueue((x, y));
            }
        return null;
    }
}
