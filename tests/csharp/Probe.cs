using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Linq;
using Almanac.Library;

/// <summary>Follows a server, and answers each line of input with a line of JSON.</summary>
static class Probe
{
    static readonly ConcurrentQueue<object> Problems = new ConcurrentQueue<object>();

    /// <param name="words">The address, the token, the heartbeat and the fingerprint.</param>
    public static void Run(string[] words)
    {
        var follower = new Follower(
            new Uri(words[0]), words[1], words[3], int.Parse(words[2]),
            problem => Problems.Enqueue(new { problem.Reason, problem.Message }));
        for (string line; (line = Console.ReadLine()) != null;)
        {
            try
            {
                Console.WriteLine(Json.Of(new { Answer = Answer(follower, line.Split(' ')) }));
            }
            catch (Exception error)
            {
                Console.WriteLine(Json.Of(new { Error = error.ToString() }));
            }
        }
    }

    static double[] Numbers(string list) =>
        list.Split(',').Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();

    /// <summary>A zone's id, "X,Y", or "X,Y,ALTITUDE,BIOME" with either of the last two empty.</summary>
    static Place PlaceOf(string word)
    {
        string[] parts = (word + ",,").Split(',');
        if (parts[1] == "") return new Place(word);
        double? altitudeM = parts[2] == "" ? (double?)null : Numbers(parts[2])[0];
        return new Place(Numbers(parts[0])[0], Numbers(parts[1])[0], altitudeM, parts[3] == "" ? null : parts[3]);
    }

    static Grid GridOf(string word)
    {
        double[] n = Numbers(word);
        return new Grid(new Area(n[0], n[1], n[2], n[3]), (int)n[4], (int)n[5]);
    }

    static object Sampled(int count, Action<Column[]> sample)
    {
        var arrays = ((Field[])Enum.GetValues(typeof(Field))).ToDictionary(field => field, field => new float[count]);
        sample(arrays.Select(pair => new Column(pair.Key, pair.Value)).ToArray());
        return arrays.ToDictionary(pair => pair.Key, pair => pair.Value.Select(value => (double)value));
    }

    static object Storms(World world, long fromMs, long untilMs)
    {
        var storms = new Storm[world.Storms(fromMs, untilMs, new Storm[0])];
        world.Storms(fromMs, untilMs, storms);
        var fixes = new Fix[241];
        Func<Fix, object> orNull = fix => fix.GameMs < 0 ? null : (object)fix;
        return storms.Select((storm, i) => new
        {
            storm.Name, storm.Kind, storm.RadiusTiles, storm.EyeTiles, storm.Clockwise,
            Now = orNull(storm.Now),
            Landfall = orNull(storm.Landfall),
            Track = fixes.Take(world.StormTrack(fromMs, untilMs, i, fixes)).ToArray(),
        }).ToArray();
    }

    static object Answer(Follower follower, string[] words)
    {
        World world = follower.World;
        long ms = words.Length > 1 ? long.Parse(words[1]) : 0;
        switch (words[0])
        {
            case "status":
                return new { follower.State, Now = follower.NowMs, Problems };
            case "close":
                follower.Dispose();
                return null;
            case "garbage":
                return Checks.GarbageInFrames(world, () => follower.NowMs, () => follower.World.Clock.Sequence);
            case "sky":
                return world.SkyAt(PlaceOf(words[2]), ms);
            case "date":
                return world.DateText(ms);
            case "kinds":
                var kinds = new Kind[world.Kinds(ms, new Kind[0])];
                world.Kinds(ms, kinds);
                return kinds;
            case "forecast":
                var spells = new Spell[500];
                return spells.Take(world.Forecast(PlaceOf(words[2]), ms, long.Parse(words[3]), spells));
            case "storms":
                return Storms(world, ms, long.Parse(words[2]));
            case "points":
                double[] x = Numbers(words[2]), y = Numbers(words[3]);
                double[] altitudeM = words[4] == "" ? null : Numbers(words[4]);
                string[] biomeIds = words[5] == "" ? null : words[5].Split(',');
                return Sampled(x.Length, columns => world.Sample(x, y, x.Length, ms, columns, altitudeM, biomeIds));
            case "grid":
                Grid grid = GridOf(words[2]);
                return Sampled(grid.Columns * grid.Rows, columns => world.Sample(grid, ms, columns));
            case "map":
                Grid map = GridOf(words[2]);
                int[] heights = new int[map.Columns * map.Rows], zones = new int[heights.Length];
                world.SampleMap(map, ms, heights, zones);
                return new { HeightsM = heights, Zones = zones };
            case "biomes":
                var biomes = new Name[world.Biomes(ms, new Name[0])];
                world.Biomes(ms, biomes);
                return biomes;
            default:
                throw new ArgumentException(words[0]);
        }
    }
}
