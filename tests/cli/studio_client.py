"""Speaks to a studio as its page does."""

import http.client
import json
import re
import struct
from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np
from websockets.sync.client import connect

PATIENCE = 120  # seconds; only a hang takes this long
FOIL = "1 0\n0.5 0.1\n0 0\n0.5 -0.1\n1 0\n"


def start_studio(wakeline, *arguments, **options):
    """Gives the process and its address."""
    process = wakeline.start(
        "studio", *arguments, "--no-browser", "--device", "cpu", "--threads", 1, **options
    )
    url = process.stdout.readline().strip()
    assert url, process.stderr.read()
    return process, url


def watched_url(process):
    """Of `run --live`."""
    for line in process.stderr:
        if found := re.search(r"http://\S+/", line):
            return found[0]
    raise AssertionError("no address was printed")


def request(url, path, headers=None, body=None):
    """With a body, it is a PUT. The path is sent as it is written."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
    connection.request("GET" if body is None else "PUT", path, body, headers or {})
    return connection.getresponse()


def get(url, path, headers=None):
    """The status and body."""
    response = request(url, path, headers)
    return response.status, response.read()


@dataclass
class Frame:
    header: dict
    data: bytes
    scene: bytes

    @classmethod
    def of(cls, message):
        (length,) = struct.unpack_from("<I", message)
        header = json.loads(message[4 : 4 + length])
        rest = message[4 + length + 8 * header["history"]["values"] :]
        scene_bytes = header["scene"]["bytes"] if "scene" in header else 0
        return cls(header, rest[scene_bytes:], rest[:scene_bytes])

    def points(self, kind):
        """Of the scene's meshes of one kind."""
        meshes = (mesh for mesh in self.header["scene"]["meshes"] if mesh["kind"] == kind)
        return [
            np.frombuffer(self.scene, "<f4", 3 * mesh["points"], mesh["start"]).reshape(-1, 3)
            for mesh in meshes
        ]

    def texture(self, name):
        """Of the water's picture: blue, green, red and alpha, in rows from the bottom."""
        start = 0
        for each in self.header["picture"]["textures"]:
            columns, rows = each["size"]
            if each["name"] == name:
                return np.ndarray((rows, columns, 4), np.uint8, self.data, start)
            start += 4 * columns * rows
        return None

    def field(self, name):
        """In rows from the bottom, with NaN in solids."""
        index = [field["name"] for field in self.header["fields"]].index(name)
        low, high = (self.header["fields"][index][end] for end in ("low", "high"))
        levels = np.frombuffer(self.data, "<u2").reshape(-1, *self.header["size"][::-1])[index]
        return np.where(levels == 65535, np.nan, low + (high - low) / 65534 * levels)


class Client:
    def __init__(self, url, **options):
        self.url = url
        self.socket = connect(
            url.replace("http", "ws") + "socket", max_size=None, proxy=None, **options
        ).__enter__()  # it closes when the program ends
        self.hello = self.next("hello")
        self.case = self.next("case")

    def send(self, verb, **arguments):
        self.socket.send(json.dumps({"do": verb, **arguments}))

    def next(self, *kinds):
        """Skips messages of other kinds, but for refusals."""
        while True:
            message = self.socket.recv(PATIENCE)
            if isinstance(message, bytes):
                if "frame" in kinds:
                    return Frame.of(message)
                continue
            message = json.loads(message)
            if message["type"] == "case":
                self.case = message
            if message["type"] in kinds:
                return message
            assert message["type"] != "refusal", message

    def change(self, verb, **arguments):
        self.send(verb, **arguments)
        return self.next("case")

    def edit(self, **settings):
        """Two underscores stand for a key's dot."""
        return self.change("edit", changes=[[k.split("__"), v] for k, v in settings.items()])

    def refusal(self, verb, **arguments):
        self.send(verb, **arguments)
        return self.next("refusal")["error"]["cause"]

    def upload(self, contents):
        """Gives the number by which orders name it."""
        return int(request(self.url, urlsplit(self.url).path + "upload", body=contents).read())

    def whole_view(self):
        size = self.case["model"]["size"][:2]
        return {"low": [0, 0], "high": size, "columns": 8192, "rows": 8192}

    def frame(self, condition=lambda header: True, **view):
        """The next one whose header meets the condition."""
        while True:
            self.send("frame", **self.whole_view() | view)
            frame = self.next("frame")
            if condition(frame.header):
                return frame

    def run_until(self, time, **view):
        self.send("until", time=time)
        return self.frame(lambda header: header["step"] > 0 and not header["playing"], **view)

    def export(self, form):
        self.send("export", format=form, **self.whole_view())
        status, body = get(self.url, urlsplit(self.url).path + self.next("download")["url"])
        assert status == 200
        return body
