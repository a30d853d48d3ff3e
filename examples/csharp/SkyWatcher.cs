using System;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Threading;

namespace Almanac
{
    /// <summary>
    /// Reads WatchSky as server-sent events on a thread of its own, and reconnects until it is
    /// refused or disposed. Any thread may read its properties, which never block.
    /// </summary>
    public sealed class SkyWatcher : IDisposable
    {
        public const int HeartbeatMs = 2000;
        public const int SilenceMs = 3 * HeartbeatMs;

        readonly Uri url;
        readonly Invitation invitation;
        readonly Func<string, Frame> parse;
        readonly Action<string> log;
        volatile Tuple<Frame, Stopwatch> latest;
        volatile HttpWebRequest request;
        volatile string refusal;
        volatile bool isDisposed;

        /// <param name="parse">Reads JSON. In Unity, pass JsonUtility.FromJson&lt;Frame&gt;.</param>
        /// <param name="log">Is told of each lost connection, on the watcher's thread.</param>
        public SkyWatcher(
            Uri address, Invitation invitation, string zoneId, Func<string, Frame> parse, Action<string> log)
        {
            url = new Uri(address, "/almanac.v1.WorldService/WatchSky"
                + $"?zone_id={Uri.EscapeDataString(zoneId)}&heartbeat_ms={HeartbeatMs}");
            this.invitation = invitation;
            this.parse = parse;
            this.log = log;
            new Thread(Run) { IsBackground = true }.Start();
        }

        /// <summary>The sky at this moment, or null until the first frame.</summary>
        public SkyNow Now
        {
            get
            {
                Tuple<Frame, Stopwatch> heard = latest;
                if (heard == null) return null;
                double ageMs = Math.Min(heard.Item2.Elapsed.TotalMilliseconds, SilenceMs);
                return new SkyNow(heard.Item1, ageMs / 1000);
            }
        }

        /// <summary>Why the watcher has stopped for good, or null.</summary>
        public string Refusal => refusal;

        public void Dispose()
        {
            isDisposed = true;
            request?.Abort();
        }

        void Run()
        {
            var random = new Random();
            int waitMs = 250;
            while (!isDisposed)
            {
                object before = latest;
                string problem;
                try
                {
                    problem = ReadStream();
                }
                catch (Exception error)
                {
                    bool isSilent = (error as WebException)?.Status == WebExceptionStatus.Timeout;
                    problem = isSilent ? "the server has gone silent" : error.Message;
                }
                if (refusal != null || isDisposed) return;
                log("Reconnecting: " + problem);
                waitMs = latest == before ? Math.Min(2 * waitMs, 10000) : 250;
                // A random share of the wait keeps clients from all returning at the same moment.
                Thread.Sleep(random.Next(waitMs / 2, waitMs));
            }
        }

        /// <returns>Why the stream ended.</returns>
        string ReadStream()
        {
            using (WebResponse response = Open())
            using (var reader = new StreamReader(response.GetResponseStream()))
            {
                // A refusal is the body of the reply if it comes at once, and otherwise the last message.
                if (response.Headers["almanac-reason"] != null)
                    return Heed(parse("{\"error\":" + reader.ReadToEnd() + "}").error);
                for (string line; !isDisposed && (line = reader.ReadLine()) != null;)
                {
                    if (!line.StartsWith("data:", StringComparison.Ordinal)) continue;
                    Frame frame = parse(line.Substring("data:".Length));
                    if (frame.IsRefusal) return Heed(frame.error);
                    latest = Tuple.Create(frame, Stopwatch.StartNew());
                }
                return "the stream ended";
            }
        }

        WebResponse Open()
        {
            request = WebRequest.CreateHttp(url);
            request.Timeout = request.ReadWriteTimeout = SilenceMs;
            request.AllowAutoRedirect = false;
            // A connection that another request opened would not have been checked against the pin.
            request.ConnectionGroupName = Guid.NewGuid().ToString();
            request.KeepAlive = false;
            if (invitation.Secret.Length > 0)
                request.Headers["Authorization"] = "Bearer " + invitation.Secret;
            if (invitation.Fingerprint.Length > 0)
            {
                // This runs during the handshake, so the secret goes only to the right server.
                request.ServerCertificateValidationCallback = (sender, certificate, chain, errors) =>
                {
                    if (invitation.Names(certificate.GetRawCertData())) return true;
                    refusal = "The server's certificate is not the one in the invitation.";
                    return false;
                };
            }
            try
            {
                return request.GetResponse();
            }
            catch (WebException error) when (error.Response?.Headers["almanac-reason"] != null)
            {
                return error.Response;
            }
        }

        string Heed(Refusal error)
        {
            if (!error.IsWorthRetrying) refusal = error.message;
            return error.message;
        }
    }
}
