#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.IO;
using System.Net;
using System.Security.Cryptography;
using System.Text.RegularExpressions;

namespace Almanac.Library
{
    /// <summary>One connection to WatchTimeline, as server-sent events. Only Abort is for other threads.</summary>
    sealed class TimelineStream : IDisposable
    {
        const int MaxTimelineBytes = 1 << 28;

        // Unity has no JSON reader outside its engine, and these messages are flat. A quote inside a
        // string is escaped, so it cannot be taken for the start of a member.
        static readonly Regex Member = new Regex(@"""(\w+)""\s*:\s*(?:""((?>[^""\\]+|\\.)*)""|(true))");

        readonly HttpWebRequest request;
        WebResponse response;
        StreamReader lines;
        volatile bool isImpostor;

        /// <param name="fingerprint">Of the only certificate to trust, or null for the system's authorities.</param>
        public TimelineStream(Uri url, string token, string fingerprint, int silenceMs)
        {
            request = WebRequest.CreateHttp(url);
            request.Timeout = request.ReadWriteTimeout = silenceMs;
            request.AllowAutoRedirect = false;
            // A connection that another request opened would not have been checked against the pin.
            request.ConnectionGroupName = Guid.NewGuid().ToString();
            request.KeepAlive = false;
            request.Headers["Authorization"] = "Bearer " + token;
            if (url.IsLoopback) request.Proxy = null;
            if (fingerprint == null) return;
            // This runs during the handshake, so the token goes only to the right server.
            request.ServerCertificateValidationCallback = (sender, certificate, chain, errors) =>
            {
                isImpostor = !Fingerprint(certificate.GetRawCertData()).Equals(
                    fingerprint, StringComparison.OrdinalIgnoreCase);
                return !isImpostor;
            };
        }

        /// <summary>Whether Next has thrown a refusal that trying again cannot help.</summary>
        public bool WasRefusedForGood { get; private set; }

        /// <summary>Waits for the next timeline, and throws when the stream ends.</summary>
        public byte[] Next()
        {
            if (lines == null) Open();
            var timeline = new MemoryStream();
            for (string line; (line = lines.ReadLine()) != null;)
            {
                if (!line.StartsWith("data:", StringComparison.Ordinal)) continue;
                // ReadLine also gives the part of a line that came before the connection was cut.
                if (!line.EndsWith("}", StringComparison.Ordinal)) break;
                string data = Find(line, "data");
                if (data == null) throw RefusalIn(line) ?? new IOException("the stream is not one of timelines");
                byte[] piece = Convert.FromBase64String(data);
                timeline.Write(piece, 0, piece.Length);
                if (timeline.Length > MaxTimelineBytes) throw ForGood("over_limit", "the timeline is too large");
                if (Find(line, "more") != "true") return timeline.ToArray();
            }
            throw new IOException("the stream ended");
        }

        public void Abort() => request.Abort();

        public void Dispose()
        {
            request.Abort();
            response?.Dispose();
        }

        static string Fingerprint(byte[] certificate)
        {
            using (SHA256 sha256 = SHA256.Create())
                return BitConverter.ToString(sha256.ComputeHash(certificate)).Replace("-", "");
        }

        static string Find(string json, string name)
        {
            for (Match member = Member.Match(json); member.Success; member = member.NextMatch())
            {
                if (member.Groups[1].Value == name)
                    return member.Groups[3].Success ? "true" : Regex.Unescape(member.Groups[2].Value);
            }
            return null;
        }

        void Open()
        {
            try
            {
                response = request.GetResponse();
            }
            catch (WebException) when (isImpostor)
            {
                throw ForGood("wrong_certificate", "the server's certificate does not have that fingerprint");
            }
            catch (WebException error) when (error.Response != null)
            {
                response = error.Response;
            }
            lines = new StreamReader(response.GetResponseStream());
            var status = ((HttpWebResponse)response).StatusCode;
            bool isStream = response.ContentType.StartsWith("text/event-stream", StringComparison.Ordinal);
            if (status == HttpStatusCode.OK && isStream) return;
            throw RefusalIn(lines.ReadToEnd())
                ?? new IOException($"the reply, with status {(int)status}, is not from Almanac's admin port");
        }

        Exception RefusalIn(string json)
        {
            string code = Find(json, "code"), message = Find(json, "message"), reason = Find(json, "reason");
            if (code == null || message == null) return null;
            WasRefusedForGood = code != "unavailable" && code != "resource_exhausted";
            return new AlmanacException(string.IsNullOrEmpty(reason) ? code : reason, message);
        }

        Exception ForGood(string reason, string message)
        {
            WasRefusedForGood = true;
            return new AlmanacException(reason, message);
        }
    }
}
#endif
