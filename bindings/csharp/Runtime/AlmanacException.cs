using System;

namespace Almanac.Library
{
    /// <summary>A refusal by the library or a server. Its message is for a person.</summary>
    public sealed class AlmanacException : Exception
    {
        public AlmanacException(string reason, string message, Exception cause = null) : base(message, cause)
        {
            Reason = reason;
        }

        /// <summary>A stable code to test for, such as "unknown_zone".</summary>
        public string Reason { get; }
    }
}
