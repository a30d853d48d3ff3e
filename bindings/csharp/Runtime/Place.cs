using System;

namespace Almanac.Library
{
    /// <summary>A position in tiles, with x to the east and y to the south, or a zone.</summary>
    public struct Place
    {
        internal readonly double X, Y;
        internal readonly double? AltitudeM;
        internal readonly string ZoneId;

        public Place(double x, double y, double? altitudeM = null) : this()
        {
            X = x;
            Y = y;
            AltitudeM = altitudeM;
        }

        public Place(string zoneId) : this()
        {
            if (zoneId == null) throw new ArgumentNullException(nameof(zoneId));
            ZoneId = zoneId;
        }
    }
}
