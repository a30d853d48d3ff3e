using System;

namespace Almanac.Library
{
    /// <summary>
    /// Game time between a server's readings. Within an epoch it never runs backward. `realSeconds` is
    /// from any steady clock. Any thread may use it.
    /// </summary>
    public sealed unsafe class SmoothClock : IDisposable
    {
        readonly Handle handle;

        public SmoothClock()
        {
            Native.Error error;
            handle = new Handle(Native.Check(Native.almanac_clock_new(&error), &error), Free);
        }

        /// <summary>Call this when a reading arrives.</summary>
        public void Sync(ClockReading reading, double realSeconds)
        {
            Native.Error error;
            lock (handle)
                using (var clock = new Handle.Loan(handle))
                    Native.Check(Native.almanac_clock_sync(clock.Pointer, &reading, realSeconds, &error), &error);
        }

        /// <summary>Stops the clock until the next reading. Call this when the server is unreachable.</summary>
        public void Hold(double realSeconds)
        {
            Native.Error error;
            lock (handle)
                using (var clock = new Handle.Loan(handle))
                    Native.Check(Native.almanac_clock_hold(clock.Pointer, realSeconds, &error), &error);
        }

        /// <summary>The game milliseconds to show, which are 0 before the first reading.</summary>
        public long At(double realSeconds)
        {
            Native.Error error;
            long gameMs;
            lock (handle)
                using (var clock = new Handle.Loan(handle))
                    Native.Check(Native.almanac_clock_at(clock.Pointer, realSeconds, &gameMs, &error), &error);
            return gameMs;
        }

        public void Dispose() => handle.Dispose();

        static void Free(IntPtr clock) => Native.almanac_clock_free(clock);
    }
}
