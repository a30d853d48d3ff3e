// Follows the sky, and prints it four times a second. Leave this file out of a Unity project.
//   mcs -r:System.Runtime.Serialization -out:watch.exe *.cs
//   mono watch.exe http://HOST:7702
//   mono watch.exe https://HOST:7702 INVITATION
using System;
using System.IO;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Threading;

namespace Almanac
{
    static class Program
    {
        static int Main(string[] words)
        {
            try
            {
                var address = new Uri(words.Length > 0 ? words[0] : "http://127.0.0.1:7702");
                var invitation = new Invitation(words.Length > 1 ? words[1] : "", address);
                using (var watcher = new SkyWatcher(address, invitation, "default", Parse, Console.Error.WriteLine))
                {
                    while (watcher.Refusal == null) // This stands for your game's loop.
                    {
                        SkyNow sky = watcher.Now;
                        if (sky != null) Console.WriteLine(Describe(sky));
                        Thread.Sleep(250);
                    }
                    Console.Error.WriteLine(watcher.Refusal);
                }
            }
            catch (FormatException error)
            {
                Console.Error.WriteLine(error.Message);
            }
            return 1;
        }

        static Frame Parse(string json)
        {
            using (var bytes = new MemoryStream(Encoding.UTF8.GetBytes(json)))
                return (Frame)new DataContractJsonSerializer(typeof(Frame)).ReadObject(bytes);
        }

        static string Describe(SkyNow sky)
        {
            string clock = TimeSpan.FromMilliseconds(sky.GameMs).ToString(@"hh\:mm\:ss");
            return FormattableString.Invariant(
                $"{clock} {sky.Label}: sun {sky.SunElevationDeg:F2}°, visibility {sky.VisibilityM:F0} m");
        }
    }
}
