using System;
using System.Text;

namespace Almanac.Library
{
    /// <summary>Strings as C has them.</summary>
    static unsafe class Utf8
    {
        [ThreadStatic] static byte[] buffer;

        public static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return length;
        }

        public static string Read(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        /// <summary>The array belongs to the thread, and its next call overwrites it.</summary>
        public static byte[] Write(string text, string parameter)
        {
            if (text == null) throw new ArgumentNullException(parameter);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("It has a zero character.", parameter);
            int room = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (buffer == null || buffer.Length < room) buffer = new byte[Math.Max(room, 512)];
            buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
            return buffer;
        }
    }
}
