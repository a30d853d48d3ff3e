using System;

namespace Almanac.Library
{
    /// <summary>A position in tiles, with x to the east and y to the south, or a zone.</summary>
    public struct Place
    {
        internal readonly double X, Y;
        internal readonly double? AltitudeM;
        internal readonly string ZoneId, BiomeId;

        /// <param name="altitudeM">Above the sea. The default is the ground's.</param>
        /// <param name="biomeId">Takes the place of the zone's biome.</param>
        public Place(double x, double y, double? altitudeM = null, string biomeId = null) : this()
        {
            X = x;
            Y = y;
            AltitudeM = altitudeM;
            BiomeId = biomeId;
        }

        public Place(string zoneId) : this()
        {
            if (zoneId == null) throw new ArgumentNullException(nameof(zoneId));
            ZoneId = zoneId;
        }
    }
}
