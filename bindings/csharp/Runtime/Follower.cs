// A web build of Unity has neither threads nor System.Net.
#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using System.Text.RegularExpressions;
using System.Threading;

namespace Almanac.Library
{
    public enum FollowerState { Connecting, Following, Reconnecting, Stopped }

    /// <summary>
    /// Keeps a world and a smooth clock up to date from a server, on a thread of its own, until it is
    /// refused or disposed. Any thread may read its properties, which never wait for the network.
    /// </summary>
    public sealed class Follower : IDisposable
    {
        const int FirstWaitMs = 250, LongestWaitMs = 10000, MissedHeartbeats = 3;

        readonly Uri url;
        readonly string token, fingerprint;
        readonly int silenceMs;
        readonly Action<AlmanacException> onProblem;
        readonly Stopwatch realTime = Stopwatch.StartNew();

        readonly object gate = new object(); // for all that follows
        SmoothClock clock = new SmoothClock();
        World world;
        FollowerState state;
        AlmanacException problem;
        TimelineStream stream;
        int waitMs = FirstWaitMs;

        /// <param name="address">The server's admin HTTP port, such as http://127.0.0.1:7703.</param>
        /// <param name="token">From `almanacctl token create NAME --can timeline`.</param>
        /// <param name="fingerprint">The SHA-256 of a certificate that no authority has signed.</param>
        /// <param name="onProblem">Is told of each lost connection or refusal, on the follower's thread.</param>
        public Follower(
            Uri address, string token, string fingerprint = null, int heartbeatMs = 2000,
            Action<AlmanacException> onProblem = null)
        {
            // No message quotes an argument, since the token may have been put in the wrong place.
            if (address == null || !address.IsAbsoluteUri || !Regex.IsMatch(address.AbsoluteUri, "^https?://[^@?#]+$"))
                throw new ArgumentException("It must be http:// or https://, with no user or query.", nameof(address));
            this.token = token?.Trim().TrimStart('\uFEFF') ?? "";
            if (!Regex.IsMatch(this.token, "^[!-~]+$"))
                throw new ArgumentException("It must be one word, as almanacctl printed it.", nameof(token));
            this.fingerprint = string.IsNullOrEmpty(fingerprint) ? null : fingerprint.Trim();
            if (this.fingerprint != null && !Regex.IsMatch(this.fingerprint, "^[0-9a-fA-F]{64}$"))
                throw new ArgumentException("It must be 64 hexadecimal digits.", nameof(fingerprint));
            if (this.fingerprint != null && address.Scheme != Uri.UriSchemeHttps)
                throw new ArgumentException("A fingerprint needs an https:// address.", nameof(address));
            if (heartbeatMs < 100 || heartbeatMs > 10000)
                throw new ArgumentOutOfRangeException(nameof(heartbeatMs), "It must be from 100 to 10,000.");
            url = new Uri(
                $"{address.AbsoluteUri.TrimEnd('/')}/almanac.v1.AdminService/WatchTimeline?heartbeat_ms={heartbeatMs}");
            silenceMs = MissedHeartbeats * heartbeatMs;
            this.onProblem = onProblem;
            new Thread(Run) { IsBackground = true, Name = "Almanac follower" }.Start();
        }

        /// <summary>Null until the first timeline. After that it is always the same object.</summary>
        public World World
        {
            get { lock (gate) return world; }
        }

        /// <summary>The game milliseconds to show. They stand still while the server is out of reach.</summary>
        public long NowMs
        {
            get { lock (gate) return clock.At(RealSeconds); }
        }

        public FollowerState State
        {
            get { lock (gate) return state; }
        }

        /// <summary>Why it is reconnecting or has stopped, or null.</summary>
        public AlmanacException Problem
        {
            get { lock (gate) return problem; }
        }

        double RealSeconds => realTime.Elapsed.TotalSeconds;

        /// <summary>Stops following. The world stays as it is, and is yours to use or dispose.</summary>
        public void Dispose()
        {
            TimelineStream open;
            lock (gate)
            {
                Lose(new AlmanacException("closed", "the follower was disposed"), FollowerState.Stopped);
                open = stream;
                Monitor.Pulse(gate);
            }
            open?.Abort();
        }

        void Run()
        {
            // Mono seeds Random with the time, which two followers can share.
            var random = new Random(Guid.NewGuid().GetHashCode());
            while (State != FollowerState.Stopped)
            {
                AlmanacException lost = Follow();
                if (lost != null) onProblem?.Invoke(lost);
                lock (gate)
                {
                    // A random share of the wait keeps clients from all returning at the same moment.
                    if (state != FollowerState.Stopped) Monitor.Wait(gate, random.Next(waitMs / 2, waitMs));
                    waitMs = Math.Min(2 * waitMs, LongestWaitMs);
                }
            }
        }

        /// <returns>Why the connection ended, or null if the follower was disposed.</returns>
        AlmanacException Follow()
        {
            using (var opened = new TimelineStream(url, token, fingerprint, silenceMs))
            {
                lock (gate) stream = opened;
                bool isTakingWhole = false;
                try
                {
                    for (bool isWhole = true; State != FollowerState.Stopped; isWhole = false)
                    {
                        byte[] timeline = opened.Next();
                        isTakingWhole = isWhole;
                        Take(timeline, isWhole);
                        isTakingWhole = false;
                    }
                    return null;
                }
                catch (Exception error)
                {
                    AlmanacException why = Explain(error);
                    // A new connection mends a change that does not fit, but would bring the same whole timeline.
                    bool isFinal = opened.WasRefusedForGood || isTakingWhole || why.Reason == "freed";
                    lock (gate) return Lose(why, isFinal ? FollowerState.Stopped : FollowerState.Reconnecting);
                }
            }
        }

        void Take(byte[] timeline, bool isWhole)
        {
            if (State == FollowerState.Stopped) return;
            World updated = World;
            if (updated == null) updated = World.FromTimeline(timeline);
            else updated.Update(timeline);
            ClockReading reading = updated.Clock;
            lock (gate)
            {
                if (state == FollowerState.Stopped) return;
                // Another world at the same address may have the same epoch, and an earlier time.
                if (isWhole && reading.GameMs < clock.At(RealSeconds))
                {
                    clock.Dispose();
                    clock = new SmoothClock();
                }
                clock.Sync(reading, RealSeconds);
                world = updated;
                state = FollowerState.Following;
                problem = null;
                waitMs = FirstWaitMs;
            }
        }

        /// <summary>The caller holds the gate.</summary>
        AlmanacException Lose(AlmanacException why, FollowerState next)
        {
            if (state == FollowerState.Stopped) return null;
            clock.Hold(RealSeconds);
            state = next;
            return problem = why;
        }

        static AlmanacException Explain(Exception error)
        {
            if ((error as ObjectDisposedException)?.ObjectName == nameof(World))
                return new AlmanacException("freed", "the world has been disposed");
            for (Exception cause = error; cause != null; cause = cause.InnerException)
            {
                if ((cause as WebException)?.Status == WebExceptionStatus.Timeout
                    || (cause as SocketException)?.SocketErrorCode == SocketError.TimedOut)
                    return new AlmanacException("silent", "the server has gone silent");
            }
            return error as AlmanacException ?? new AlmanacException(
                "unreachable", "no answer from the server's --admin-http-listen: " + error.Message, error);
        }
    }
}
#endif
