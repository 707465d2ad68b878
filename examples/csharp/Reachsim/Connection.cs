using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;
using Reachsim.Protocol;

namespace Reachsim
{
    /// <summary>
    /// A connection in any role. It reads in the background, and connects again by itself if the link drops.
    /// Take what it has read with TryReceive on each frame, or with ReceiveAsync. It stops reading at 10,000 unread.
    /// </summary>
    public class Connection : IAsyncDisposable
    {
        static readonly TimeSpan RetryDelay = TimeSpan.FromMilliseconds(200);

        readonly Channel<Reply> inbox = Channel.CreateBounded<Reply>(10_000);
        readonly Dictionary<long, TaskCompletionSource<Result>> awaited = new();
        readonly SortedDictionary<long, byte[]> unacknowledged = new();
        readonly CancellationTokenSource stop = new();
        readonly object gate = new();
        readonly Hello hello;
        Channel<byte[]>? outbox;  // null while the link is down
        Task running = Task.CompletedTask;
        long seq;

        protected Connection(Uri address, Hello hello)
        {
            (Address, this.hello) = (address, hello);
            hello.Protocol = 1;
        }

        /// <summary>Where it connects, such as ws://127.0.0.1:7461/ws. Change it if the server moves.</summary>
        public Uri Address { get; set; }

        /// <summary>For how long it tries to connect again.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>The latest. Each is also among the messages, so that you can tell when the link is back.</summary>
        public Welcome Welcome { get; private set; } = default!;

        public bool TryReceive(out Reply reply) => inbox.Reader.TryRead(out reply!);

        /// <summary>The next message of this class. Any others before it are dropped.</summary>
        public async Task<T> ReceiveAsync<T>(CancellationToken cancel = default) where T : Reply
        {
            while (await inbox.Reader.WaitToReadAsync(cancel).ConfigureAwait(false))
                if (inbox.Reader.TryRead(out var reply) && reply is T wanted) return wanted;
            throw new ReachsimException("left", "the connection has been closed");
        }

        /// <summary>Returns its seq at once. While the link is down, an Input waits and anything else is dropped.</summary>
        public long Send(Request request) => Post(request, null);

        /// <summary>Waits for its result. An error, a refusal or a lost link is a ReachsimException.</summary>
        public Task<Result> RequestAsync(Request request)
        {
            var answer = new TaskCompletionSource<Result>(TaskCreationOptions.RunContinuationsAsynchronously);
            Post(request, answer);
            return answer.Task;
        }

        public async ValueTask DisposeAsync()
        {
            stop.Cancel();
            await running.ConfigureAwait(false);
        }

        protected async Task OpenAsync()
        {
            var wire = await GreetAsync().ConfigureAwait(false);
            running = Task.Run(() => RunAsync(wire));
        }

        long Post(Request request, TaskCompletionSource<Result>? answer)
        {
            lock (gate)
            {
                request.Seq = ++seq;
                var frame = Wire.Encode(request);
                if (request is Input) unacknowledged[seq] = frame;
                if (outbox == null) answer?.SetException(new ReachsimException("closed", "the link is down"));
                else if (outbox.Writer.TryWrite(frame) && answer != null) awaited[seq] = answer;
                return seq;
            }
        }

        async Task<Wire> GreetAsync()
        {
            var wire = new Wire();
            try
            {
                await wire.OpenAsync(Address, stop.Token).ConfigureAwait(false);
                await wire.SendAsync(Wire.Encode(hello), stop.Token).ConfigureAwait(false);
                var reply = await wire.ReceiveAsync(stop.Token).ConfigureAwait(false);
                if (reply is Error error) throw new ReachsimException(error.Code, error.Message);
                lock (gate)
                {
                    Note(reply);
                    outbox = Channel.CreateUnbounded<byte[]>();
                    foreach (var frame in unacknowledged.Values) outbox.Writer.TryWrite(frame);
                }
                await inbox.Writer.WriteAsync(reply, stop.Token).ConfigureAwait(false);
                return wire;
            }
            catch
            {
                wire.Dispose();
                throw;
            }
        }

        async Task RunAsync(Wire wire)
        {
            try
            {
                while (true)
                {
                    using (wire) await ExchangeAsync(wire).ConfigureAwait(false);
                    wire = await ReconnectAsync().ConfigureAwait(false);
                }
            }
            catch (Exception error)
            {
                inbox.Writer.TryComplete(stop.IsCancellationRequested ? null : error);
            }
        }

        /// <summary>Returns if the link drops or the server stops, and throws if the server sends us away.</summary>
        async Task ExchangeAsync(Wire wire)
        {
            var writing = WriteAsync(wire, outbox!.Reader);
            Error? last = null;
            try
            {
                while (true)
                {
                    var reply = await wire.ReceiveAsync(stop.Token).ConfigureAwait(false);
                    last = reply is Error { Seq: null, Code: not "too_fast" } error ? error : null;
                    bool isTaken;
                    lock (gate) isTaken = Note(reply);
                    if (!isTaken) await inbox.Writer.WriteAsync(reply, stop.Token).ConfigureAwait(false);
                }
            }
            catch (WebSocketException)
            {
                if (last is { Code: not "shutdown" }) throw new ReachsimException(last.Code, last.Message);
            }
            finally
            {
                lock (gate)
                {
                    outbox.Writer.Complete();
                    outbox = null;
                    foreach (var answer in awaited.Values) answer.SetException(new ReachsimException("closed", "the link has dropped"));
                    awaited.Clear();
                }
                wire.Dispose();
                await writing.ConfigureAwait(false);
            }
        }

        async Task WriteAsync(Wire wire, ChannelReader<byte[]> frames)
        {
            try
            {
                await foreach (var frame in frames.ReadAllAsync().ConfigureAwait(false))
                    await wire.SendAsync(frame, stop.Token).ConfigureAwait(false);
            }
            catch (Exception error) when (error is WebSocketException or OperationCanceledException or ObjectDisposedException)
            {
                // The reader finds the same, and sees to it.
            }
        }

        async Task<Wire> ReconnectAsync()
        {
            for (var waited = Stopwatch.StartNew(); ; await Task.Delay(RetryDelay, stop.Token).ConfigureAwait(false))
            {
                try { return await GreetAsync().ConfigureAwait(false); }
                catch (Exception error) when (error is WebSocketException or ReachsimException { Code: "shutdown" })
                {
                    if (waited.Elapsed > Patience) throw new ReachsimException("unreachable", $"{Address} does not answer");
                }
            }
        }

        /// <summary>Returns whether it was the answer to a RequestAsync.</summary>
        bool Note(Reply reply)
        {
            if (reply is Welcome welcome)
                (Welcome, hello.Token, seq) = (welcome, welcome.Token ?? hello.Token, Math.Max(seq, welcome.Ack ?? 0));
            var ack = reply switch { Welcome one => one.Ack, Snapshot one => one.Ack, _ => null };
            foreach (var done in unacknowledged.Keys.TakeWhile(number => number <= ack).ToList()) unacknowledged.Remove(done);

            var (number, failure) = reply switch
            {
                Result one => (one.Seq, null),
                Refused one => (one.Seq, new ReachsimException(one.Code, one.Message)),
                Error one => (one.Seq ?? 0, new ReachsimException(one.Code, one.Message)),
                _ => (0L, (ReachsimException?)null),
            };
            unacknowledged.Remove(number);
            if (!awaited.Remove(number, out var answer)) return false;
            if (failure == null) answer.SetResult((Result)reply);
            else answer.SetException(failure);
            return true;
        }
    }
}
