using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Almanac.Library;

/// <summary>What tests/clients/csharp.test.js runs under Mono.</summary>
static class Program
{
    static void Main(string[] words)
    {
        if (words[0] == "follow") Probe.Run(words.Skip(1).ToArray());
        else if (words[0] == "layouts") Console.WriteLine(Json.Of(Layouts()));
        else typeof(Checks).GetMethod(words[0]).Invoke(null, words.Skip(1).ToArray<object>());
    }

    static object Layouts()
    {
        Type[] structs =
        {
            typeof(Area), typeof(Grid), typeof(Zone), typeof(Kind), typeof(Date), typeof(Moon), typeof(Eased),
            typeof(Sky), typeof(Spell), typeof(ClockReading), typeof(Native.Error), typeof(Native.Place),
            typeof(Native.Column), typeof(Fix), typeof(Storm),
        };
        return structs.ToDictionary(type => Json.Snake(type.Name), type =>
        {
            var layout = new Dictionary<string, int> { ["size"] = Marshal.SizeOf(type) };
            foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
            {
                string member = field.Name.StartsWith("moon") && char.IsDigit(field.Name.Last())
                    ? $"moons[{field.Name.Last()}]"
                    : Json.Snake(field.Name);
                layout[member] = (int)Marshal.OffsetOf(type, field.Name);
            }
            return layout;
        });
    }
}
