using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Almanac.Library
{
    /// <summary>
    /// A string in a blittable struct, which converts to a string without allocating.
    /// </summary>
    /// <remarks>
    /// The library writes a pointer here, which would dangle once its world was freed. Before a call
    /// returns, Keep replaces it with a place in a list that has one copy of every name seen so far.
    /// </remarks>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Name : IEquatable<Name>
    {
        const long FnvBasis = unchecked((long)14695981039346656037), FnvPrime = 1099511628211;

        static readonly List<string> Strings = new List<string> { "" };
        static readonly List<byte[]> Encoded = new List<byte[]> { new byte[0] };
        static readonly Dictionary<long, int> PlaceByHash = new Dictionary<long, int>();

        IntPtr slot;

        internal int Place => (int)slot;

        public static implicit operator string(Name name) => name.ToString();

        public static bool operator ==(Name a, Name b) => a.slot == b.slot;

        public static bool operator !=(Name a, Name b) => a.slot != b.slot;

        public override string ToString()
        {
            lock (Strings) return Strings[Place];
        }

        public bool Equals(Name other) => this == other;

        public override bool Equals(object other) => other is Name && this == (Name)other;

        public override int GetHashCode() => Place;

        internal static Name Of(byte* text)
        {
            var name = new Name { slot = (IntPtr)text };
            name.Keep();
            return name;
        }

        internal void Keep()
        {
            var text = (byte*)slot;
            slot = *text == 0 ? IntPtr.Zero : (IntPtr)PlaceOf(text);
        }

        static int PlaceOf(byte* text)
        {
            long hash = FnvBasis;
            int length = 0;
            for (; text[length] != 0; length++) hash = unchecked((hash ^ text[length]) * FnvPrime);
            lock (Strings)
            {
                // A name whose hash is taken has the next free one.
                for (int place; PlaceByHash.TryGetValue(hash, out place); hash = unchecked(hash + 1))
                    if (Matches(Encoded[place], text, length)) return place;
                var copy = new byte[length];
                Marshal.Copy((IntPtr)text, copy, 0, length);
                Encoded.Add(copy);
                Strings.Add(Utf8.Read(text));
                return PlaceByHash[hash] = Strings.Count - 1;
            }
        }

        static bool Matches(byte[] known, byte* text, int length)
        {
            if (known.Length != length) return false;
            for (int i = 0; i < length; i++)
                if (known[i] != text[i]) return false;
            return true;
        }
    }
}
