// The structs of almanac.h, member for member. A test compares their layouts with the C compiler's.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 169, 649 // The library writes the fields.

namespace Almanac.Library
{
    /// <summary>A world's own kinds of weather count as the one of these that they are like.</summary>
    public enum State { Clear, Cloudy, Rain, Storm, Snow, Fog, Drought }

    public enum Season { Spring, Summer, Autumn, Winter }

    public enum Band { Cold, Mild, Hot }

    public enum MoonPhase
    {
        New, WaxingCrescent, FirstQuarter, WaxingGibbous, Full, WaningGibbous, LastQuarter, WaningCrescent,
    }

    /// <summary>In tiles, from its north-west corner.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Area
    {
        public double X, Y, Width, Height;

        public Area(double x, double y, double width, double height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }
    }

    /// <summary>An area cut into equal boxes, which are read at their middles, row by row from the north-west.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Grid
    {
        public Area Area;
        public int Columns, Rows;

        public Grid(Area area, int columns, int rows)
        {
            Area = area;
            Columns = columns;
            Rows = rows;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Zone
    {
        public Name Id, Name, BiomeId;

        internal void Keep()
        {
            Id.Keep();
            Name.Keep();
            BiomeId.Keep();
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Kind
    {
        public State State;
        /// <summary>0xRRGGBB, or -1 if the world file gives none.</summary>
        public int Colour;
        public Name Id, Label;
        public Values Values;

        internal void Keep()
        {
            Id.Keep();
            Label.Keep();
            Values.Keep();
        }
    }

    /// <summary>Every number counts from 0, except ShownYear and DayOfMonth.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Date
    {
        public long GameMs, Day, Year, ShownYear;
        public Season Season;
        public int DayOfSeason, Month, DayOfMonth;
        /// <summary>-1 for a day that is not in a week.</summary>
        public int Weekday;
        public int Hour, Minute, Second;
        public Name SeasonId, SeasonName, MonthName, WeekdayName;

        internal void Keep()
        {
            SeasonId.Keep();
            SeasonName.Keep();
            MonthName.Keep();
            WeekdayName.Keep();
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Moon
    {
        /// <summary>The share of its disc, from 0 to 1.</summary>
        public double Lit;
        /// <summary>Through its cycle: 0 when new, and 0.5 when full.</summary>
        public double Age;
        public MoonPhase Phase;
        /// <summary>0xRRGGBB, or -1 if the world file gives none.</summary>
        public int Colour;
        public Name Id, Name;

        internal void Keep()
        {
            Id.Keep();
            Name.Keep();
        }
    }

    /// <summary>Figures that never jump, for drawing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Eased
    {
        public double VisibilityM, Light, WeatherLight, Particles, CloudCover, SunElevationDeg, SunAzimuthDeg;
    }

    /// <summary>Each from 0 to 1.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Colour
    {
        public double Red, Green, Blue;
    }

    /// <summary>One place's sky at one moment. sky.proto describes each figure.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Sky
    {
        public double KindIndex, Intensity, PrecipMmPerHour, Heat, TemperatureC, FeelsLikeC, WindMps, WindFromDeg;
        public double CloudCover, SnowDepthCm, Wetness, SunElevationDeg, Light, WeatherLight, VisibilityM;
        public double MovementMult, AudioMasking, Particles, GrowthMult, ThirstMult, HungerMult, StaminaRegenMult;
        public double EasedVisibilityM, EasedLight, EasedParticles, EasedCloudCover, AltitudeM;
        public double PressureHpa, Humidity, DewPointC, CloudBaseM, GustMps;
        fixed double laterFields[16];

        public double SunAzimuthDeg;
        public Colour SunColour, ZenithColour, HorizonColour, FogColour;
        public double LatitudeDeg;
        public Eased Eased, EasedPerHour;

        /// <summary>When NextKind begins, or -1 if the kind stays the same for seven days.</summary>
        public long NextStartMs;
        /// <summary>Where NextKind arrives from, or -1 if it does not move.</summary>
        public double NextFromDeg;

        int heavy, forced;
        public Band Band;
        /// <summary>Opposite to the date's across the equator.</summary>
        public Season LocalSeason;
        /// <summary>The first moon's, or New if there is none.</summary>
        public MoonPhase MoonPhase;
        int moonCount;

        public Date Date;
        Moon moon0, moon1, moon2, moon3, moon4, moon5, moon6, moon7;
        public Kind Kind, NextKind;
        public Zone Zone;
        public Name LocalSeasonId;
        /// <summary>Of the event on the calendar that brings this weather, or empty.</summary>
        public Name EventId;
        /// <summary>The name of the cyclone that brings it, or empty.</summary>
        public Name Storm;

        /// <summary>Heavy rain, or a blizzard.</summary>
        public bool Heavy => heavy != 0;

        public bool Forced => forced != 0;

        public int MoonCount => moonCount;

        public double this[Field field]
        {
            get
            {
                fixed (double* fields = &KindIndex) return fields[Column.IndexOf(field)];
            }
        }

        public Moon MoonAt(int index)
        {
            if (index < 0 || index >= moonCount) throw new ArgumentOutOfRangeException(nameof(index));
            fixed (Moon* moons = &moon0) return moons[index];
        }

        internal void Keep()
        {
            Date.Keep();
            fixed (Moon* moons = &moon0)
                for (int i = 0; i < moonCount; i++) moons[i].Keep();
            Kind.Keep();
            NextKind.Keep();
            Zone.Keep();
            LocalSeasonId.Keep();
            EventId.Keep();
            Storm.Keep();
        }
    }

    /// <summary>A stretch of unchanging weather, up to but not including its end.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Spell
    {
        public long StartMs, EndMs;
        public double Intensity;
        int heavy, forced;
        public Kind Kind;
        public Name EventId, Storm;

        public bool Heavy => heavy != 0;

        public bool Forced => forced != 0;

        internal void Keep()
        {
            Kind.Keep();
            EventId.Keep();
            Storm.Keep();
        }
    }

    /// <summary>A storm's centre at one moment, and the wind at the wall of its eye.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Fix
    {
        public long GameMs;
        public double X, Y, WindMps;
    }

    /// <summary>A cyclone. A fix that it lacks has a GameMs of -1.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Storm
    {
        public Fix Now, Landfall;
        public long StartMs, EndMs;
        public double RadiusTiles, EyeTiles;
        int clockwise, forced;
        public Kind Kind;
        public Name Name;

        public bool Clockwise => clockwise != 0;

        public bool Forced => forced != 0;

        internal void Keep()
        {
            Kind.Keep();
            Name.Keep();
        }
    }

    /// <summary>A server's clock at one instant.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ClockReading
    {
        /// <summary>Rises at each start, skip and rewind: the only times that the clock jumps.</summary>
        public long Epoch;
        public long Sequence, GameMs, UtcMs;
        public double GameMsPerSecond, Scale;
        int paused, reserved;

        public bool Paused => paused != 0;
    }
}
