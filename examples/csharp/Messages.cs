// The parts of Almanac's JSON that the example uses. To read another field, add it here under its
// name in sky.proto. A 64-bit integer arrives as a string.
using System;
using System.Globalization;
using System.Runtime.Serialization;

namespace Almanac
{
    [Serializable]
    public sealed class Trend
    {
        public double value;
        public double per_hour;

        public double After(double gameMs) => value + per_hour * gameMs / 3600000;
    }

    [Serializable]
    public sealed class Eased
    {
        public Trend visibility_m, particles, light, sun_elevation_deg, sun_azimuth_deg;
        public string holds_for_ms;
    }

    [Serializable]
    public sealed class GameTime
    {
        public string game_ms;
    }

    [Serializable]
    public sealed class Sky
    {
        public GameTime time;
        public double game_ms_per_second;
        public string label;
        public Eased eased;
    }

    [Serializable]
    public sealed class Refusal
    {
        public string code, message;

        public bool IsWorthRetrying => code == "unavailable" || code == "resource_exhausted";
    }

    /// <summary>One message of a stream: a sky, or else an error.</summary>
    [Serializable]
    public sealed class Frame
    {
        [OptionalField] public Sky sky;
        [OptionalField] public bool stale;
        [OptionalField] public Refusal error;

        // Unity's JsonUtility fills a missing object with an empty one, so null is no test.
        public bool IsRefusal => !string.IsNullOrEmpty(error?.code);
    }

    /// <summary>A frame's figures, moved along their trends for the game time since it came.</summary>
    public sealed class SkyNow
    {
        public string Label { get; }
        public double GameMs { get; }
        public double SunElevationDeg { get; }
        public double SunAzimuthDeg { get; }
        public double Light { get; }
        public double VisibilityM { get; }
        public double Particles { get; }

        public SkyNow(Frame frame, double ageSeconds)
        {
            Sky sky = frame.sky;
            double gameMs = frame.stale ? 0 : ageSeconds * sky.game_ms_per_second;
            double heldMs = Math.Min(gameMs, Parse(sky.eased.holds_for_ms));
            Label = sky.label;
            GameMs = Parse(sky.time.game_ms) + gameMs;
            SunElevationDeg = sky.eased.sun_elevation_deg.After(gameMs);
            SunAzimuthDeg = sky.eased.sun_azimuth_deg.After(gameMs);
            Light = sky.eased.light.After(gameMs);
            VisibilityM = sky.eased.visibility_m.After(heldMs);
            Particles = sky.eased.particles.After(heldMs);
        }

        static long Parse(string digits) => long.Parse(digits, CultureInfo.InvariantCulture);
    }
}
