using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Almanac.Library
{
    /// <summary>The numbers that a world file gives a kind of weather, in the order of their names.</summary>
    /// <remarks>Like a Name, it holds the library's pointer until Keep, and then a place in a list.</remarks>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Values
    {
        // A list of numbers is its last entry, which names the list before it. So equal lists share a place.
        struct Entry : IEquatable<Entry>
        {
            public int Before, Count;
            public Name Name;
            public double Value;

            public bool Equals(Entry other) =>
                Before == other.Before && Name == other.Name && Value.Equals(other.Value);

            public override int GetHashCode() => unchecked((Before * 8191 + Name.Place) * 8191) ^ Value.GetHashCode();
        }

        static readonly List<Entry> Entries = new List<Entry> { new Entry() };
        static readonly Dictionary<Entry, int> Places = new Dictionary<Entry, int>();

        IntPtr slot;

        public int Count => At((int)slot).Count;

        public double Get(string name, double ifAbsent = 0)
        {
            for (Entry entry = At((int)slot); entry.Count > 0; entry = At(entry.Before))
                if (entry.Name.ToString() == name) return entry.Value;
            return ifAbsent;
        }

        public string NameAt(int index)
        {
            for (Entry entry = At((int)slot); entry.Count > 0; entry = At(entry.Before))
                if (entry.Count == index + 1) return entry.Name;
            throw new ArgumentOutOfRangeException(nameof(index));
        }

        internal void Keep()
        {
            int place = 0, count = 0;
            for (byte* name; (name = Native.almanac_value_name(slot, count)) != null;)
            {
                double value = Native.almanac_value(slot, name, 0);
                var entry = new Entry { Before = place, Count = ++count, Name = Name.Of(name), Value = value };
                lock (Entries)
                {
                    if (Places.TryGetValue(entry, out place)) continue;
                    Places[entry] = place = Entries.Count;
                    Entries.Add(entry);
                }
            }
            slot = (IntPtr)place;
        }

        static Entry At(int place)
        {
            lock (Entries) return Entries[place];
        }
    }
}
