using System;
using System.Text.Json.Serialization;

namespace Reachsim.Protocol
{
    /// <summary>What a client sends. The connection numbers it.</summary>
    public abstract class Request
    {
        [JsonPropertyName("type")] public abstract string Type { get; }
        [JsonPropertyName("seq")] public long Seq { get; set; }
    }

    /// <summary>What the server sends.</summary>
    public abstract partial class Reply
    {
        [JsonPropertyName("type")] public abstract string Type { get; }
    }

    /// <summary>An error or a refusal from the server, or the end of the connection.</summary>
    public sealed class ReachsimException : Exception
    {
        public ReachsimException(string code, string message) : base($"{message} ({code})") => Code = code;

        public string Code { get; }
    }
}
