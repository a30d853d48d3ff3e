using System;
using System.Collections.Generic;
using System.Text;

namespace Almanac.Library
{
    /// <summary>
    /// A world's weather and calendar, at any place and time. Any number of threads may use one, even
    /// while it is updated. A query allocates only the first time that it meets a name.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        readonly object updating = new object();
        readonly object swapping = new object();
        Handle handle; // null once disposed
        volatile string lastDateText = "";

        World(IntPtr world)
        {
            handle = new Handle(world, Free);
        }

        /// <summary>The release of libalmanac.</summary>
        public static string Version => Utf8.Read(Native.almanac_version());

        public static string[] Presets()
        {
            var names = new List<string>();
            for (byte* name; (name = Native.almanac_preset_name(names.Count)) != null;) names.Add(Utf8.Read(name));
            return names.ToArray();
        }

        /// <summary>A built-in world, with nothing forced.</summary>
        public static World FromPreset(string name, ulong seed)
        {
            Native.Error error;
            fixed (byte* text = Utf8.Write(name, nameof(name)))
                return new World(Native.Check(Native.almanac_world_from_preset(text, seed, &error), &error));
        }

        /// <summary>The world of a world file's text, with nothing forced.</summary>
        public static World FromToml(string text, ulong seed) => FromToml(Encoding.UTF8.GetBytes(text), seed);

        public static World FromToml(byte[] file, ulong seed)
        {
            IntPtr size = SizeOf(file, nameof(file));
            Native.Error error;
            fixed (byte* bytes = file)
                return new World(Native.Check(Native.almanac_world_from_toml(bytes, size, seed, &error), &error));
        }

        /// <summary>A server's world, as `almanacctl timeline export` writes it.</summary>
        public static World FromTimeline(byte[] timeline)
        {
            IntPtr size = SizeOf(timeline, nameof(timeline));
            Native.Error error;
            fixed (byte* bytes = timeline)
                return new World(Native.Check(Native.almanac_world_from_timeline(bytes, size, &error), &error));
        }

        /// <summary>Takes a whole timeline, or the change that follows. If that fails, nothing changes.</summary>
        public void Update(byte[] timeline)
        {
            IntPtr size = SizeOf(timeline, nameof(timeline));
            Native.Error error;
            lock (updating)
                using (Handle.Loan world = Borrow())
                    fixed (byte* bytes = timeline)
                        Become(Native.Check(Native.almanac_world_updated(world.Pointer, bytes, size, &error), &error));
        }

        /// <summary>Replaces the cache with an empty one of at most this size.</summary>
        public void SetCacheBytes(int maxBytes)
        {
            if (maxBytes < 0) throw new ArgumentOutOfRangeException(nameof(maxBytes));
            Native.Error error;
            lock (updating)
                using (Handle.Loan world = Borrow())
                    Become(Native.Check(
                        Native.almanac_world_with_cache_bytes(world.Pointer, (IntPtr)maxBytes, &error), &error));
        }

        public void Dispose()
        {
            lock (updating) Become(IntPtr.Zero);
        }

        /// <summary>The id of the server's world. It is empty unless this came from a timeline.</summary>
        public string Id
        {
            get { using (Handle.Loan world = Borrow()) return Name.Of(Native.almanac_world_id(world.Pointer)); }
        }

        public ulong Seed
        {
            get { using (Handle.Loan world = Borrow()) return Native.almanac_world_seed(world.Pointer); }
        }

        /// <summary>Where a new server's clock would start.</summary>
        public long StartMs
        {
            get { using (Handle.Loan world = Borrow()) return Native.almanac_world_start_ms(world.Pointer); }
        }

        /// <summary>The last moment of the calendar.</summary>
        public long LastMs
        {
            get { using (Handle.Loan world = Borrow()) return Native.almanac_world_last_ms(world.Pointer); }
        }

        /// <summary>There is weather outside it too.</summary>
        public Area Map
        {
            get
            {
                Native.Error error;
                Area map;
                using (Handle.Loan world = Borrow())
                    Native.Check(Native.almanac_world_map(world.Pointer, &map, &error), &error);
                return map;
            }
        }

        /// <summary>The reading that came with the latest timeline. Any other world is paused at its start.</summary>
        public ClockReading Clock
        {
            get
            {
                Native.Error error;
                ClockReading reading;
                using (Handle.Loan world = Borrow())
                    Native.Check(Native.almanac_world_clock(world.Pointer, &reading, &error), &error);
                return reading;
            }
        }

        public Sky SkyAt(Place place, long gameMs)
        {
            Native.Error error;
            Sky sky;
            double altitudeM;
            using (Handle.Loan world = Borrow())
            fixed (byte* name = NameIn(place))
            {
                Native.Place where = Describe(place, name, &altitudeM);
                Native.Check(Native.almanac_sky_at(world.Pointer, gameMs, &where, &sky, &error), &error);
                sky.Keep();
            }
            return sky;
        }

        /// <summary>Fills the columns for the first `count` points. A null biome leaves a point its zone's.</summary>
        public void Sample(
            double[] x, double[] y, int count, long gameMs, Column[] columns, double[] altitudeM = null,
            string[] biomeIds = null)
        {
            CheckHolds(x, count, nameof(x));
            CheckHolds(y, count, nameof(y));
            if (altitudeM != null) CheckHolds(altitudeM, count, nameof(altitudeM));
            fixed (double* xs = x, ys = y, altitudes = altitudeM)
                Sample(xs, ys, count, gameMs, columns, altitudes, biomeIds);
        }

        /// <summary>The same for memory that does not move, such as a NativeArray's.</summary>
        public void Sample(
            double* x, double* y, int count, long gameMs, Column[] columns, double* altitudeM = null,
            string[] biomeIds = null)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            if (count == 0) return;
            if (biomeIds != null) CheckHolds(biomeIds, count, nameof(biomeIds));
            fixed (byte* texts = biomeIds == null ? null : Utf8.WriteAll(biomeIds, count, nameof(biomeIds)))
            fixed (IntPtr* biomes = biomeIds == null ? null : Utf8.Starts(texts, count))
                Fill(columns, count, gameMs, null, x, y, altitudeM, biomes);
        }

        public void Sample(Grid grid, long gameMs, Column[] columns) =>
            Fill(columns, (long)grid.Columns * grid.Rows, gameMs, &grid, null, null, null, null);

        /// <summary>The ground's height in each box, and its zone's place in Zones. Either array may be null.</summary>
        public void SampleMap(Grid grid, long gameMs, int[] heightsM, int[] zones)
        {
            long points = (long)grid.Columns * grid.Rows;
            if (heightsM != null) CheckHolds(heightsM, points, nameof(heightsM));
            if (zones != null) CheckHolds(zones, points, nameof(zones));
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (int* heights = heightsM, places = zones)
                Native.Check(Native.almanac_sample_map(world.Pointer, gameMs, &grid, heights, places, &error), &error);
        }

        /// <summary>
        /// Writes the spells between two moments, and returns how many. If they fill the array, ask
        /// again from the end of the last.
        /// </summary>
        public int Forecast(Place place, long fromMs, long untilMs, Spell[] spells)
        {
            IntPtr capacity = SizeOf(spells, nameof(spells)), count;
            Native.Error error;
            double altitudeM;
            using (Handle.Loan world = Borrow())
            fixed (byte* name = NameIn(place))
            fixed (Spell* items = spells)
            {
                Native.Place where = Describe(place, name, &altitudeM);
                Native.Check(
                    Native.almanac_forecast(world.Pointer, fromMs, untilMs, &where, capacity, items, &count, &error),
                    &error);
                for (int i = 0; i < (int)count; i++) items[i].Keep();
            }
            return (int)count;
        }

        /// <summary>Writes the cyclones that live between two moments, and returns how many there are.</summary>
        public int Storms(long fromMs, long untilMs, Storm[] storms)
        {
            IntPtr capacity = SizeOf(storms, nameof(storms)), total;
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (Storm* items = storms)
            {
                Native.Check(
                    Native.almanac_storms(world.Pointer, fromMs, untilMs, capacity, items, &total, &error), &error);
                for (int i = 0; i < Math.Min((int)total, storms.Length); i++) items[i].Keep();
            }
            return (int)total;
        }

        /// <summary>The same for the track of one of them, which has at most 241 fixes.</summary>
        public int StormTrack(long fromMs, long untilMs, int index, Fix[] fixes)
        {
            IntPtr capacity = SizeOf(fixes, nameof(fixes)), total;
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (Fix* items = fixes)
                Native.Check(
                    Native.almanac_storm_track(
                        world.Pointer, fromMs, untilMs, (IntPtr)index, capacity, items, &total, &error),
                    &error);
            return (int)total;
        }

        public Date DateAt(long gameMs)
        {
            Native.Error error;
            Date date;
            using (Handle.Loan world = Borrow())
            {
                Native.Check(Native.almanac_date_at(world.Pointer, gameMs, &date, &error), &error);
                date.Keep();
            }
            return date;
        }

        /// <summary>The day as "Tide, Reaping 10, 1492". It allocates only for another day than the last.</summary>
        public string DateText(long gameMs)
        {
            Native.Error error;
            byte* bytes = stackalloc byte[Native.DateTextBytes];
            char* letters = stackalloc char[Native.DateTextBytes];
            using (Handle.Loan world = Borrow())
                Native.Check(
                    Native.almanac_date_text(world.Pointer, gameMs, (IntPtr)Native.DateTextBytes, bytes, &error), &error);
            int length = Encoding.UTF8.GetChars(bytes, Utf8.Length(bytes), letters, Native.DateTextBytes);
            string last = lastDateText;
            bool isSame = last.Length == length;
            for (int i = 0; isSame && i < length; i++) isSame = last[i] == letters[i];
            return isSame ? last : lastDateText = new string(letters, 0, length);
        }

        /// <summary>Reads a time such as "Reaping 10, 1492 18:00", or from `nowMs`, "+6h" or "dawn".</summary>
        public long Moment(string typed, long nowMs)
        {
            Native.Error error;
            long gameMs;
            using (Handle.Loan world = Borrow())
            fixed (byte* text = Utf8.Write(typed, nameof(typed)))
                Native.Check(Native.almanac_moment(world.Pointer, text, nowMs, &gameMs, &error), &error);
            return gameMs;
        }

        /// <summary>Writes as many as fit, and returns how many there are. A world has at most eight.</summary>
        public int Moons(long gameMs, Moon[] moons)
        {
            IntPtr capacity = SizeOf(moons, nameof(moons)), total;
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (Moon* items = moons)
            {
                Native.Check(Native.almanac_moons(world.Pointer, gameMs, capacity, items, &total, &error), &error);
                for (int i = 0; i < Math.Min((int)total, moons.Length); i++) items[i].Keep();
            }
            return (int)total;
        }

        /// <summary>Like Moons. The first is "default". A reload can change them.</summary>
        public int Zones(long gameMs, Zone[] zones)
        {
            IntPtr capacity = SizeOf(zones, nameof(zones)), total;
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (Zone* items = zones)
            {
                Native.Check(Native.almanac_zones(world.Pointer, gameMs, capacity, items, &total, &error), &error);
                for (int i = 0; i < Math.Min((int)total, zones.Length); i++) items[i].Keep();
            }
            return (int)total;
        }

        /// <summary>Like Moons. These are the ids that a place may give as its biome.</summary>
        public int Biomes(long gameMs, Name[] ids)
        {
            IntPtr capacity = SizeOf(ids, nameof(ids)), total;
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (Name* items = ids)
            {
                Native.Check(Native.almanac_biomes(world.Pointer, gameMs, capacity, items, &total, &error), &error);
                for (int i = 0; i < Math.Min((int)total, ids.Length); i++) items[i].Keep();
            }
            return (int)total;
        }

        /// <summary>Like Moons. The seven built-in kinds of weather come first, and then the world's own.</summary>
        public int Kinds(long gameMs, Kind[] kinds)
        {
            IntPtr capacity = SizeOf(kinds, nameof(kinds)), total;
            Native.Error error;
            using (Handle.Loan world = Borrow())
            fixed (Kind* items = kinds)
            {
                Native.Check(Native.almanac_kinds(world.Pointer, gameMs, capacity, items, &total, &error), &error);
                for (int i = 0; i < Math.Min((int)total, kinds.Length); i++) items[i].Keep();
            }
            return (int)total;
        }

        static void Free(IntPtr world) => Native.almanac_world_free(world);

        static IntPtr SizeOf(Array array, string parameter)
        {
            if (array == null) throw new ArgumentNullException(parameter);
            return (IntPtr)array.Length;
        }

        static void CheckHolds(Array items, long count, string parameter)
        {
            if ((int)SizeOf(items, parameter) < count)
                throw new ArgumentException($"It has {items.Length} of {count} points.", parameter);
        }

        /// <summary>A place names a zone, a biome or neither.</summary>
        static byte[] NameIn(Place place)
        {
            string name = place.ZoneId ?? place.BiomeId;
            return name == null ? null : Utf8.Write(name, nameof(place));
        }

        static Native.Place Describe(Place place, byte* name, double* altitudeM)
        {
            if (place.ZoneId != null) return new Native.Place { Zone = name };
            *altitudeM = place.AltitudeM.GetValueOrDefault();
            if (!place.AltitudeM.HasValue) altitudeM = null;
            return new Native.Place { X = place.X, Y = place.Y, AltitudeM = altitudeM, BiomeId = name };
        }

        /// <summary>Samples the grid, or if that is null, the points.</summary>
        void Fill(
            Column[] columns, long points, long gameMs, Grid* grid, double* x, double* y, double* altitudeM,
            IntPtr* biomeIds)
        {
            IntPtr width = SizeOf(columns, nameof(columns));
            if (columns.Length > Column.MaxInASample)
                throw new ArgumentException($"A sample has at most {Column.MaxInASample} columns.", nameof(columns));
            Native.Error error;
            Native.Column* pinned = stackalloc Native.Column[Column.MaxInASample];
            IntPtr* pins = stackalloc IntPtr[Column.MaxInASample];
            for (int i = 0; i < columns.Length; i++) pins[i] = IntPtr.Zero;
            try
            {
                Column.Pin(columns, points, pinned, pins);
                using (Handle.Loan world = Borrow())
                {
                    byte succeeded = grid != null
                        ? Native.almanac_sample_grid(world.Pointer, gameMs, grid, width, pinned, &error)
                        : Native.almanac_sample_in_biomes(
                            world.Pointer, gameMs, (IntPtr)points, x, y, altitudeM, biomeIds, width, pinned, &error);
                    Native.Check(succeeded, &error);
                }
            }
            finally
            {
                Column.Unpin(pins, columns.Length);
            }
        }

        Handle.Loan Borrow()
        {
            lock (swapping)
            {
                if (handle == null) throw new ObjectDisposedException(nameof(World));
                return new Handle.Loan(handle);
            }
        }

        void Become(IntPtr world)
        {
            Handle old = handle, next = world == IntPtr.Zero ? null : new Handle(world, Free);
            lock (swapping) handle = next;
            old?.Dispose();
        }
    }
}
