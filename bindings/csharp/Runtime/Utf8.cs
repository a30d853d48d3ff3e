using System;
using System.Text;

namespace Almanac.Library
{
    /// <summary>Strings as C has them.</summary>
    static unsafe class Utf8
    {
        [ThreadStatic] static byte[] buffer;
        [ThreadStatic] static IntPtr[] starts;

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
            Append(text, 0, parameter);
            return buffer;
        }

        /// <summary>The same for the first `count` texts, one after another. A null is written as empty.</summary>
        public static byte[] WriteAll(string[] texts, int count, string parameter)
        {
            for (int i = 0, end = 0; i < count; i++) end = Append(texts[i] ?? "", end, parameter);
            return buffer;
        }

        /// <summary>Where each text of WriteAll starts, once its bytes are pinned. This array is the thread's too.</summary>
        public static IntPtr[] Starts(byte* texts, int count)
        {
            if (starts == null || starts.Length < count) starts = new IntPtr[count];
            for (int i = 0; i < count; i++, texts += Length(texts) + 1) starts[i] = (IntPtr)texts;
            return starts;
        }

        static int Append(string text, int at, string parameter)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("It has a zero character.", parameter);
            int room = at + Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (buffer == null || buffer.Length < room) Array.Resize(ref buffer, Math.Max(room + at, 512));
            at += Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, at);
            buffer[at] = 0;
            return at + 1;
        }
    }
}
