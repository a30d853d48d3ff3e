// Drives a sun, fog and rain from an Almanac server. North is +Z and east is +X.
// This file has not been compiled or run in Unity. The classes that it uses are tested with Mono.
using System;
using System.Collections;
using UnityEngine;
using UnityEngine.Networking;

namespace Almanac
{
    public sealed class AlmanacSky : MonoBehaviour
    {
        public string address = "http://127.0.0.1:7702";
        public string invitation = "";
        public string zoneId = "default";
        public Light sun;
        public ParticleSystem rain;
        public float dropsPerSecond = 1000;
        public Color fogColourByDay = new Color(0.72f, 0.75f, 0.8f);

#if UNITY_WEBGL && !UNITY_EDITOR
        // A web build has neither threads nor System.Net, so it asks for the sky every two seconds.
        // The browser decides which certificates to trust.
        Frame frame;
        float heardAt;

        SkyNow Now => frame == null ? null
            : new SkyNow(frame, Math.Min(Time.realtimeSinceStartup - heardAt, SkyWatcher.SilenceMs / 1000.0));

        void OnEnable() => StartCoroutine(Poll(new Uri(address)));

        void OnDisable() => StopAllCoroutines();

        IEnumerator Poll(Uri server)
        {
            string secret = new Invitation(invitation, server).Secret;
            var url = new Uri(server, "/almanac.v1.WorldService/GetSky?zone_id=" + Uri.EscapeDataString(zoneId));
            for (float waitSeconds = 2; ;)
            {
                using (UnityWebRequest request = UnityWebRequest.Get(url))
                {
                    request.timeout = SkyWatcher.SilenceMs / 1000;
                    if (secret.Length > 0) request.SetRequestHeader("Authorization", "Bearer " + secret);
                    yield return request.SendWebRequest();
                    string body = request.downloadHandler.text ?? "";
                    bool hasSky = request.result == UnityWebRequest.Result.Success;
                    waitSeconds = hasSky ? 2 : Mathf.Min(2 * waitSeconds, 10);
                    if (hasSky)
                    {
                        frame = JsonUtility.FromJson<Frame>(body);
                        heardAt = Time.realtimeSinceStartup;
                    }
                    else if (request.GetResponseHeader("almanac-reason") != null)
                    {
                        Refusal refusal = JsonUtility.FromJson<Refusal>(body);
                        Debug.LogError(refusal.message);
                        if (!refusal.IsWorthRetrying) yield break;
                    }
                }
                yield return new WaitForSecondsRealtime(waitSeconds);
            }
        }
#else
        SkyWatcher watcher;

        SkyNow Now => watcher?.Now;

        void OnEnable()
        {
            var server = new Uri(address);
            watcher = new SkyWatcher(
                server, new Invitation(invitation, server), zoneId, JsonUtility.FromJson<Frame>, Debug.LogWarning);
        }

        void OnDisable() => watcher?.Dispose();

        void LateUpdate()
        {
            if (watcher?.Refusal == null) return;
            Debug.LogError(watcher.Refusal);
            enabled = false;
        }
#endif

        void Update()
        {
            SkyNow sky = Now;
            if (sky == null) return;
            RenderSettings.fog = true;
            RenderSettings.fogMode = FogMode.Linear;
            RenderSettings.fogEndDistance = (float)sky.VisibilityM;
            // Fog and ambient light do not follow the sun, so they would glow all night unless dimmed here.
            RenderSettings.fogColor = Color.Lerp(Color.black, fogColourByDay, (float)sky.Light);
            RenderSettings.ambientIntensity = (float)sky.Light;
            if (sun != null)
            {
                // A light points away from where the sun stands.
                sun.transform.rotation = Quaternion.Euler((float)sky.SunElevationDeg, (float)sky.SunAzimuthDeg + 180, 0);
                sun.intensity = (float)sky.Light * Mathf.Clamp01((float)sky.SunElevationDeg / 3);
            }
            if (rain != null)
            {
                ParticleSystem.EmissionModule emission = rain.emission;
                emission.rateOverTime = dropsPerSecond * (float)sky.Particles;
            }
        }
    }
}
