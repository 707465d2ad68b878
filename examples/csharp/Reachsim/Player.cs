using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Reachsim.Protocol;

namespace Reachsim
{
    /// <summary>One character. Each input takes effect once, through a dropped link or a crash of the server too.</summary>
    public sealed class Player : Connection
    {
        Player(Uri address, Hello hello) : base(address, hello) { }

        public long EntityId => Welcome.EntityId!.Value;

        public static async Task<Player> JoinAsync(Uri address, Hello? hello = null)
        {
            var player = new Player(address, hello ?? new Hello());
            await player.OpenAsync().ConfigureAwait(false);
            await player.RequestAsync(new Ping()).ConfigureAwait(false);  // which tells the server that we have the token
            return player;
        }

        public long Move(string direction) => Send(new Input { Action = "move", Direction = direction });

        public long Walk(long x, long y) => Send(new Input { Action = "walk", X = x, Y = y });

        /// <summary>Any verb that takes a person, such as talk.</summary>
        public long Act(string verb, long target) => Send(new Input { Action = verb, Target = target });

        /// <summary>A feature's input, such as question.</summary>
        public long Act(string action, Dictionary<string, object> args) => Send(new Input { Action = action, Args = args });
    }
}
