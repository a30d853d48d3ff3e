using System;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Almanac.Library;

/// <summary>Each public method that returns nothing is a test, and throws if it fails.</summary>
static unsafe class Checks
{
    const long Hour = 3600000;
    static readonly Place Middle = new Place(640, 480);
    static readonly Grid Map = new Grid(new Area(0, 0, 1280, 960), 8, 6);
    public static object Kept; // so that the compiler leaves nothing out

    static void Equal<T>(T actual, T expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"got {actual}, and not {expected}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static void Refused(string reason, string words, Action action)
    {
        AlmanacException error = Throws<AlmanacException>(action);
        Equal(error.Reason, reason);
        if (!error.Message.Contains(words)) throw new Exception($"'{words}' is not in '{error.Message}'");
    }

    /// <summary>The bytes that this thread allocates in frames that use every query, until `round` has risen by 3.</summary>
    public static long GarbageInFrames(World world, Func<long> now, Func<long> round)
    {
        double[] x = { 1, 500, 850 }, y = { 2, 400, 300 };
        Column[] columns = { new Column(Field.Kind, new float[48]), new Column(Field.SnowDepthCm, new float[48]) };
        var spells = new Spell[16];
        var moons = new Moon[8];
        var kinds = new Kind[32];
        var zones = new Zone[32];
        var biomes = new Name[8];
        var heights = new int[48];
        world.Biomes(0, biomes);
        string[] biomeIds = { biomes[0], null, biomes[1] };
        long start = world.StartMs, frames = 0;
        Action frame = () =>
        {
            long ms = start + now() % Hour + frames++ % 500 * 7 * Hour;
            Sky sky = world.SkyAt(new Place(850, 300, 12, biomeIds[0]), ms);
            Kept = (string)sky.Kind.Label;
            Kept = (string)sky.MoonAt(0).Name;
            Kept = world.DateText(start);
            Kept = world.Id;
            x[0] = sky[Field.WindMps] + sky.Kind.Values.Get("cough") + world.Map.Width + world.Clock.Scale;
            y[0] = world.SkyAt(new Place("default"), ms).Eased.Light + world.DateAt(ms).Hour;
            world.Sample(x, y, 3, ms, columns);
            world.Sample(x, y, 3, ms, columns, y, biomeIds);
            world.Sample(Map, ms, columns);
            world.SampleMap(Map, ms, heights, null);
            world.Biomes(ms, biomes);
            world.Forecast(Middle, ms, world.Moment("+6h", ms), spells);
            world.Moons(ms, moons);
            world.Kinds(ms, kinds);
            world.Zones(ms, zones);
        };
        // The first frames compile the code and meet each name.
        for (int i = 0; i < 500; i++) frame();
        long last = round() + 3, before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 500 || round() < last; i++) frame();
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;

        Kept = new byte[1];
        if (GC.GetAllocatedBytesForCurrentThread() - before == garbage) throw new Exception("the counter is blind");
        return garbage;
    }

    public static void AFrameAllocatesNothing()
    {
        using (World world = World.FromPreset("archipelago", 1))
        using (var clock = new SmoothClock())
        {
            long seconds = 0;
            Func<long> now = () =>
            {
                clock.Sync(world.Clock, ++seconds);
                clock.Hold(seconds);
                return clock.At(seconds);
            };
            Equal(GarbageInFrames(world, now, () => seconds), 0L);
        }
    }

    public static void FieldsAreTheLibrarys()
    {
        var fields = (Field[])Enum.GetValues(typeof(Field));
        Equal(Native.almanac_field_name(fields.Length) == null, true);
        using (World world = World.FromPreset("fronts", ulong.MaxValue))
        {
            Equal(world.Seed, ulong.MaxValue);
            long winter = world.Moment("winter:12", world.StartMs);
            Sky sky = world.SkyAt(new Place(700, 200), winter);
            double x = 700, y = 200;
            float value;
            foreach (Field field in fields)
            {
                Equal(Json.Snake(field.ToString()), Utf8.Read(Native.almanac_field_name((int)field)));
                world.Sample(&x, &y, 1, winter, new[] { new Column(field, &value, 1) });
                Equal(value, (float)sky[field]);
            }
        }
    }

    public static void NamesOutliveTheirWorld(string root)
    {
        Sky sky;
        var moons = new Moon[1];
        var kinds = new Kind[20];
        using (World world = World.FromToml(File.ReadAllText(root + "/config/archipelago.toml"), 1))
        {
            sky = world.SkyAt(new Place("smoulder"), world.StartMs);
            Equal(world.Moons(world.StartMs, moons), 2);
            world.Kinds(world.StartMs, kinds);
        }
        foreach (string preset in World.Presets()) World.FromPreset(preset, 1).Dispose();
        Equal<string>(sky.Kind.Label, "Ashfall");
        Equal<string>(sky.Date.MonthName, "Reaping");
        Equal(sky.Kind.Values.Get("engine_wear"), 0.3);
        Equal(sky.Kind.Values.Get("none", -1), -1.0);
        Equal(sky.Kind.Id == kinds[(int)sky.KindIndex].Id, true);
        Equal<string>(moons[0].Id, "pale");
        Equal<string>(default(Sky).Kind.Label, "");
    }

    public static void MistakesThrow()
    {
        Refused("unknown_name", "'fronts'", () => World.FromPreset("frnts", 1));
        Refused("bad_world_file", "nmae", () => World.FromToml("[world]\nnmae = 1", 1));
        Refused("bad_timeline", "timeline", () => World.FromTimeline(new byte[0]));
        Throws<ArgumentNullException>(() => World.FromTimeline(null));
        Throws<ArgumentException>(() => World.FromPreset("fronts\0", 1));

        World world = World.FromPreset("fronts", 1);
        Column[] columns = { new Column(Field.Heat, new float[2]) };
        double[] two = { 0, double.NaN }, three = new double[3];
        Refused("unknown_zone", "é", () => world.SkyAt(new Place("é"), 0));
        Refused("unknown_name", "forest", () => world.SkyAt(new Place(1, 2, biomeId: "forst"), 0));
        Throws<ArgumentException>(() => world.Sample(three, three, 2, 0, columns, biomeIds: new[] { "forest" }));
        Throws<ArgumentException>(() => world.SampleMap(Map, 0, null, new int[47]));
        Refused("bad_time", "soonish", () => world.Moment("soonish", 0));
        Refused("bad_argument", "finite", () => world.Sample(two, two, 2, 0, columns));
        Refused("bad_argument", "", () => world.Sample(new Grid(Map.Area, -1, -1), 0, columns));
        Refused("bad_timeline", "timeline", () => world.Update(new byte[9]));
        Throws<ArgumentException>(() => world.Sample(three, three, 3, 0, columns));
        Throws<ArgumentException>(() => world.Sample(two, three, 3, 0, new Column[0]));
        Throws<ArgumentException>(() => world.Sample(three, three, -1, 0, columns));
        Throws<ArgumentException>(() => world.Sample(new Grid(Map.Area, 65536, 65536), 0, columns));
        Throws<ArgumentException>(() => world.Sample(Map, 0, new Column[1]));
        Throws<ArgumentException>(() => world.Sample(Map, 0, new[] { new Column((Field)99, new float[48]) }));
        Throws<ArgumentException>(() => world.SkyAt(Middle, 0).MoonAt(1));
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.SkyAt(Middle, 0));

        var local = new Uri("http://127.0.0.1:1");
        Action[] followers =
        {
            () => new Follower(new Uri("http://me:secret@127.0.0.1:1"), "secret"),
            () => new Follower(new Uri("http://127.0.0.1:1/?secret"), "secret"),
            () => new Follower(local, "secret\nmore"),
            () => new Follower(local, "secret", "secret"),
            () => new Follower(local, "secret", new string('a', 64)),
            () => new Follower(local, "secret", heartbeatMs: 5),
        };
        foreach (Action make in followers) Equal(Throws<ArgumentException>(make).Message.Contains("secret"), false);
    }

    public static void ThreadsReadWhileAWorldIsReplacedAndDisposed()
    {
        World world = World.FromPreset("fronts", 1);
        string expected = Json.Of(world.SkyAt(Middle, Hour));
        int reads = 0;
        Action read = () =>
        {
            for (; ; Interlocked.Increment(ref reads)) Equal(Json.Of(world.SkyAt(Middle, Hour)), expected);
        };
        Task[] readers = { Task.Run(() => Throws<ObjectDisposedException>(read)), null };
        readers[1] = Task.Run(() => Throws<ObjectDisposedException>(read));
        while (Volatile.Read(ref reads) < 300 && !readers.Any(task => task.IsCompleted)) world.SetCacheBytes(1 << 16);
        world.Dispose();
        Task.WaitAll(readers);
    }

    public static void TheClockRunsBetweenReadings()
    {
        using (var clock = new SmoothClock())
        {
            clock.Sync(new ClockReading { Epoch = 1, GameMs = 5000, GameMsPerSecond = 1000 }, 10);
            Equal(clock.At(12.4), 7000L);
            clock.Hold(12.4);
            Equal(clock.At(99), 7000L);
            clock.Sync(new ClockReading { Epoch = 2, GameMs = 100 }, 100);
            Equal(clock.At(101), 100L);
        }
    }
}
