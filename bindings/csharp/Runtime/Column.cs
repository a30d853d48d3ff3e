using System;
using System.Runtime.InteropServices;

namespace Almanac.Library
{
    /// <summary>What a sample can ask for. Kind is a place in World.Kinds.</summary>
    public enum Field
    {
        Kind, Intensity, PrecipMmPerHour, Heat, TemperatureC, FeelsLikeC, WindMps, WindFromDeg,
        CloudCover, SnowDepthCm, Wetness, SunElevationDeg, Light, WeatherLight, VisibilityM,
        MovementMult, AudioMasking, Particles, GrowthMult, ThirstMult, HungerMult, StaminaRegenMult,
        EasedVisibilityM, EasedLight, EasedParticles, EasedCloudCover, AltitudeM,
        PressureHpa, Humidity, DewPointC, CloudBaseM, GustMps,
    }

    /// <summary>A field, and where a sample writes its value for each point.</summary>
    public unsafe struct Column
    {
        readonly Field field;
        readonly float[] array;
        readonly float* memory;
        readonly int length;

        public Column(Field field, float[] values) : this()
        {
            if (values == null) throw new ArgumentNullException(nameof(values));
            this.field = field;
            array = values;
            length = values.Length;
        }

        /// <summary>For memory that does not move, such as a NativeArray's.</summary>
        public Column(Field field, float* values, int length) : this()
        {
            if (values == null) throw new ArgumentNullException(nameof(values));
            this.field = field;
            memory = values;
            this.length = length;
        }

        internal const int MaxInASample = 64;

        internal static int IndexOf(Field field)
        {
            if (field < 0 || field > Field.GustMps) throw new ArgumentOutOfRangeException(nameof(field));
            return (int)field;
        }

        /// <summary>Call Unpin afterwards, even if this throws. `pins` must start as zeros.</summary>
        internal static void Pin(Column[] columns, long points, Native.Column* pinned, IntPtr* pins)
        {
            for (int i = 0; i < columns.Length; i++)
            {
                Column column = columns[i];
                if (column.length < points)
                {
                    throw new ArgumentException(
                        $"The column {column.field} has room for {column.length} of {points} values.", nameof(columns));
                }
                pinned[i].Field = Native.almanac_field_name(IndexOf(column.field));
                pinned[i].Values = column.memory;
                if (column.array == null) continue;
                GCHandle pin = GCHandle.Alloc(column.array, GCHandleType.Pinned);
                pins[i] = GCHandle.ToIntPtr(pin);
                pinned[i].Values = (float*)pin.AddrOfPinnedObject();
            }
        }

        internal static void Unpin(IntPtr* pins, int count)
        {
            for (int i = 0; i < count; i++)
                if (pins[i] != IntPtr.Zero) GCHandle.FromIntPtr(pins[i]).Free();
        }
    }
}
