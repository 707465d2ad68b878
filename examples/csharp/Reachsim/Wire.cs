using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.WebSockets;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Threading;
using System.Threading.Tasks;
using Reachsim.Protocol;

namespace Reachsim
{
    /// <summary>Whole messages over one WebSocket, as JSON.</summary>
    internal sealed class Wire : IDisposable
    {
        const int FrameBytes = 16384;
        static readonly JsonSerializerOptions Options = new()
        {
            DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        };

        readonly ClientWebSocket socket = new();
        readonly byte[] buffer = new byte[1 << 16];

        public Task OpenAsync(Uri address, CancellationToken stop) => socket.ConnectAsync(address, stop);

        public static byte[] Encode(Request request)
        {
            var frame = JsonSerializer.SerializeToUtf8Bytes(request, request.GetType(), Options);
            if (frame.Length > FrameBytes) throw new ReachsimException("too_large", $"a frame holds {FrameBytes} bytes");
            return frame;
        }

        public Task SendAsync(byte[] frame, CancellationToken stop) =>
            socket.SendAsync(new ArraySegment<byte>(frame), WebSocketMessageType.Text, true, stop);

        /// <summary>It passes over types that it does not know.</summary>
        public async Task<Reply> ReceiveAsync(CancellationToken stop)
        {
            while (true)
            {
                var parts = new List<JsonObject>();
                do parts.Add(await FrameAsync(stop).ConfigureAwait(false));
                while (parts[^1].ContainsKey("more"));
                if (Reply.Classes.TryGetValue((string)parts[0]["type"]!, out var type))
                    return (Reply)Joined(parts).Deserialize(type, Options)!;
            }
        }

        public void Dispose() => socket.Dispose();

        async Task<JsonObject> FrameAsync(CancellationToken stop)
        {
            using var frame = new MemoryStream();
            WebSocketReceiveResult read;
            do
            {
                read = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), stop).ConfigureAwait(false);
                if (read.MessageType == WebSocketMessageType.Close) throw new WebSocketException("the server has closed");
                frame.Write(buffer, 0, read.Count);
            } while (!read.EndOfMessage);
            return JsonNode.Parse(frame.ToArray())!.AsObject();
        }

        static JsonObject Joined(List<JsonObject> parts)
        {
            var whole = parts[^1];
            foreach (var key in whole.Where(pair => pair.Value is JsonArray && parts.Count > 1).Select(pair => pair.Key).ToList())
                whole[key] = new JsonArray(parts.SelectMany(part => part[key]!.AsArray()).Select(item => item?.DeepClone()).ToArray());
            return whole;
        }
    }
}
