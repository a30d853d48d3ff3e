"""The examples that run in a terminal."""

import shutil

from .programs import EXAMPLES, output_of
from .storms import check_storm_by_address
from .watchers import Watcher, check_watcher


def over_http(*program):
    return lambda address, invitation, server: [*program, address, *filter(None, [invitation])]


def copy_of(name, folder):
    leftovers = shutil.ignore_patterns("node_modules", "generated")
    return shutil.copytree(EXAMPLES / name, folder / name, ignore=leftovers)


def curl(folder):
    check_watcher(folder, Watcher(over_http(EXAMPLES / "curl/watch.sh"), "CURL_CA_BUNDLE"))


def python(folder):
    copy = copy_of("python", folder)
    output_of(copy / "generate.sh")
    check_storm_by_address(folder, "/usr/bin/python3", copy / "storm.py")

    def command(address, invitation, server):
        return ["/usr/bin/python3", copy / "watch.py", invitation or server.ports["listen"]]

    check_watcher(folder, Watcher(command, "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", speaks_grpc=True))


def node(folder):
    command = over_http("node", EXAMPLES / "node/watch.mjs")
    check_watcher(folder, Watcher(command, "NODE_EXTRA_CA_CERTS"))


def node_grpc(folder):
    copy = copy_of("node", folder)
    output_of("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts", cwd=copy)
    check_storm_by_address(folder, "node", copy / "storm.mjs")


def csharp(folder):
    program = folder / "watch.exe"
    output_of("mcs", "-warn:4", "-warnaserror", "-r:System.Runtime.Serialization",
              f"-out:{program}", *EXAMPLES.glob("csharp/*.cs"))
    # Without Unity's libraries, only the syntax of its component can be checked.
    for platform in ("UNITY_STANDALONE", "UNITY_WEBGL"):
        output_of("mcs", "--parse", f"-define:{platform}", EXAMPLES / "csharp/Unity/AlmanacSky.cs")
    check_watcher(folder, Watcher(over_http("mono", program)))
