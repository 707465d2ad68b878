using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Text.Json;
using System.Threading.Tasks;
using Reachsim.Protocol;

namespace Reachsim
{
    /// <summary>Runs `reachsim serve` on free ports. It saves and stops when this is disposed, or this process ends.</summary>
    public sealed class LocalServer : IAsyncDisposable
    {
        // A server stops cleanly when its parent ends, and .NET has no gentler signal than Kill.
        // So its parent is a stand-in that ends when its input closes.
        readonly Process standIn;

        LocalServer(Process standIn, Process server) => (this.standIn, Process) = (standIn, server);

        public Process Process { get; }

        public Uri Address { get; private set; } = default!;

        public string OperatorToken { get; private set; } = "";

        /// <summary>A machine's first start compiles the rules, which takes minutes.</summary>
        public static async Task<LocalServer> StartAsync(string executable, params string[] arguments)
        {
            var folder = Directory.CreateTempSubdirectory("reachsim-");
            var readyFile = Path.Combine(folder.FullName, "ready.json");
            var standIn = Start(OperatingSystem.IsWindows() ? "sort" : "cat", Array.Empty<string>());
            try
            {
                var line = new List<string> { "serve", "--port", "0", "--http-port", "0", "--json" };
                line.AddRange(new[] { "--parent-pid", standIn.Id.ToString(), "--ready-file", readyFile });
                line.AddRange(arguments);
                var server = new LocalServer(standIn, Start(executable, line));
                await server.WaitUntilReadyAsync(readyFile).ConfigureAwait(false);
                return server;
            }
            catch
            {
                standIn.StandardInput.Close();
                throw;
            }
            finally
            {
                folder.Delete(recursive: true);
            }
        }

        public async ValueTask DisposeAsync()
        {
            standIn.StandardInput.Close();
            await Process.WaitForExitAsync().ConfigureAwait(false);
        }

        static Process Start(string executable, IEnumerable<string> arguments)
        {
            var how = new ProcessStartInfo(executable) { RedirectStandardInput = true, RedirectStandardOutput = true, CreateNoWindow = true };
            foreach (var argument in arguments) how.ArgumentList.Add(argument);
            try { return Process.Start(how)!; }
            catch (Win32Exception error) { throw new ReachsimException("not_started", $"{executable} cannot be run: {error.Message}"); }
        }

        async Task WaitUntilReadyAsync(string readyFile)
        {
            string? line;
            do line = await Process.StandardOutput.ReadLineAsync().ConfigureAwait(false);
            while (line != null && !line.StartsWith("{\"port\"") && !line.StartsWith("{\"error\""));  // a game's rules may print
            using var report = JsonDocument.Parse(line ?? "{\"error\": \"it has ended; see its stderr\"}");
            if (report.RootElement.TryGetProperty("error", out var error)) throw new ReachsimException("not_started", error.GetString()!);
            using var ready = JsonDocument.Parse(await File.ReadAllTextAsync(readyFile).ConfigureAwait(false));
            Address = new Uri($"ws://127.0.0.1:{ready.RootElement.GetProperty("http_port")}/ws");
            OperatorToken = ready.RootElement.GetProperty("operator_token").GetString()!;
            _ = Process.StandardOutput.BaseStream.CopyToAsync(Console.OpenStandardError());  // or a full pipe would stop it
        }
    }
}
