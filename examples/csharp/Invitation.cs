using System;
using System.Security.Cryptography;
using System.Text.RegularExpressions;

namespace Almanac
{
    /// <summary>almanac://HOST:PORT/FINGERPRINT[/SECRET], tls://HOST:PORT[/SECRET], or empty.</summary>
    public sealed class Invitation
    {
        public string Fingerprint { get; }
        public string Secret { get; }

        /// <param name="address">Where the secret will be sent, which must use TLS.</param>
        public Invitation(string text, Uri address)
        {
            Match parts = Regex.Match(
                text.Trim(), "^(?:almanac://[^/]+/([0-9a-fA-F]{64})|tls://[^/]+)(?:/(.*))?$");
            if (text.Length > 0 && !parts.Success)
                throw new FormatException("The invitation is cut short or mistyped.");
            if (text.Length > 0 && address.Scheme != Uri.UriSchemeHttps)
                throw new FormatException("An invitation needs an https:// address.");
            Fingerprint = parts.Groups[1].Value;
            Secret = parts.Groups[2].Value;
        }

        public bool Names(byte[] certificate)
        {
            using (SHA256 sha256 = SHA256.Create())
            {
                string seen = BitConverter.ToString(sha256.ComputeHash(certificate)).Replace("-", "");
                return string.Equals(seen, Fingerprint, StringComparison.OrdinalIgnoreCase);
            }
        }
    }
}
