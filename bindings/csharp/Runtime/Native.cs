using System;
using System.Runtime.InteropServices;

namespace Almanac.Library
{
    /// <summary>
    /// almanac.h. Every argument is a number or a pointer, so nothing is marshalled, and there are no
    /// callbacks, which IL2CPP restricts. C's bool is a byte.
    /// </summary>
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "almanac";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public const int DateTextBytes = 512;

        [StructLayout(LayoutKind.Sequential)]
        public struct Error
        {
            public fixed byte Reason[32];
            public fixed byte Message[2016];
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Place
        {
            public double X, Y;
            public double* AltitudeM;
            public byte* Zone, BiomeId;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Column
        {
            public byte* Field;
            public float* Values;
        }

        public static void Check(byte succeeded, Error* error)
        {
            if (succeeded == 0) throw new AlmanacException(Utf8.Read(error->Reason), Utf8.Read(error->Message));
        }

        public static IntPtr Check(IntPtr made, Error* error)
        {
            Check(made == IntPtr.Zero ? (byte)0 : (byte)1, error);
            return made;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* almanac_version();

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* almanac_field_name(int index);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* almanac_preset_name(int index);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr almanac_world_from_preset(byte* name, ulong seed, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr almanac_world_from_toml(byte* text, IntPtr size, ulong seed, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr almanac_world_from_timeline(byte* bytes, IntPtr size, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr almanac_world_updated(IntPtr world, byte* bytes, IntPtr size, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr almanac_world_with_cache_bytes(IntPtr world, IntPtr maxBytes, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern void almanac_world_free(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* almanac_world_id(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern ulong almanac_world_seed(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern long almanac_world_start_ms(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern long almanac_world_last_ms(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_world_map(IntPtr world, Area* map, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_world_clock(IntPtr world, ClockReading* reading, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_zones(
            IntPtr world, long gameMs, IntPtr capacity, Zone* zones, IntPtr* total, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_biomes(
            IntPtr world, long gameMs, IntPtr capacity, Name* ids, IntPtr* total, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_kinds(
            IntPtr world, long gameMs, IntPtr capacity, Kind* kinds, IntPtr* total, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_moons(
            IntPtr world, long gameMs, IntPtr capacity, Moon* moons, IntPtr* total, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* almanac_value_name(IntPtr values, int index);

        [DllImport(Library, CallingConvention = C)]
        public static extern double almanac_value(IntPtr values, byte* name, double ifAbsent);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_date_at(IntPtr world, long gameMs, Date* date, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_date_text(
            IntPtr world, long gameMs, IntPtr capacity, byte* text, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_moment(IntPtr world, byte* typed, long nowMs, long* gameMs, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_sky_at(IntPtr world, long gameMs, Place* place, Sky* sky, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_sample_in_biomes(
            IntPtr world, long gameMs, IntPtr count, double* x, double* y, double* altitudeM, IntPtr* biomeIds,
            IntPtr columnCount, Column* columns, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_sample_map(
            IntPtr world, long gameMs, Grid* grid, int* heightsM, int* zones, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_sample_grid(
            IntPtr world, long gameMs, Grid* grid, IntPtr columnCount, Column* columns, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_storms(
            IntPtr world, long fromMs, long untilMs, IntPtr capacity, Storm* storms, IntPtr* total, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_storm_track(
            IntPtr world, long fromMs, long untilMs, IntPtr index, IntPtr capacity, Fix* fixes, IntPtr* total,
            Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_forecast(
            IntPtr world, long fromMs, long untilMs, Place* place, IntPtr capacity, Spell* spells, IntPtr* count,
            Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr almanac_clock_new(Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern void almanac_clock_free(IntPtr clock);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_clock_sync(
            IntPtr clock, ClockReading* reading, double realSeconds, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_clock_hold(IntPtr clock, double realSeconds, Error* error);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte almanac_clock_at(IntPtr clock, double realSeconds, long* gameMs, Error* error);
    }
}
