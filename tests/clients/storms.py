"""What every example that forces a storm promises."""

from .programs import complaint_of, output_of
from .servers import Server, make_certificate
from .watchers import WRONG_CERTIFICATE


def check_lines(server, command, date="Spring 1, year 1"):
    sky = server.ctl("sky")["sky"]
    calm = f"{date}: {sky['kind_id']}, {sky['temperature_c']:.0f}°C"
    lines = output_of(*command).splitlines()
    assert len(lines) == 3 and lines[0] == lines[2] == calm, (lines, calm)
    assert lines[1].startswith(f"{date}: storm (forced), "), lines
    assert str(server.ctl("audit")).count("'example'") == 2


def check_storm(folder, command_for):
    for preset, date in (("engine", "Spring 1, year 1"), ("archipelago", "Gale, Reaping 8, 1490")):
        with Server(folder, preset=preset) as server:
            check_lines(server, command_for(server), date)


def check_storm_by_address(folder, *program):
    def command_for(server, target=""):
        target = target or server.ports["listen"]
        return [*program, target, server.ports["admin"], server.token_file]

    check_storm(folder, command_for)
    certificate, key = make_certificate(folder, "DNS:sky.example.org")
    for flags in (["--tls"], ["--tls-cert", certificate, "--tls-key", key]):
        with Server(folder, *flags) as server:
            invitation = server.ctl("invite")["invitation"]
            check_lines(server, command_for(server, invitation))
            wrong = invitation.replace(server.ports["fingerprint"], "0" * 64)
            assert WRONG_CERTIFICATE in complaint_of(*command_for(server, wrong))
            assert "invitation" in complaint_of(*command_for(server, invitation + "0"))
