"""The real readers of exports, which scripts/test-readers installs. Without them, tests skip."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

HERE = Path(__file__).parent
STARTUP_SECONDS = 180
# In place of the usual options, which write logs into the installation.
JVM_OPTIONS = ["-Xmx512m", "-XX:TieredStopAtLevel=1", "-javaagent:agent/opensearch-agent.jar"]


def environment():
    if not os.environ.get("CLICKLEX_READERS"):
        pytest.skip("needs Rasa, Lucene, OpenSearch or Google's client: run scripts/test-readers")
    return Path(os.environ["CLICKLEX_READERS"]) / "env"


def output_of(program, *arguments):
    command = [environment() / "bin" / program, *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def rasa(path, *texts):
    return json.loads(output_of("python", "-I", HERE / "read_rasa.py", path, *texts))


def phrase_set(path):
    return json.loads(output_of("python", "-I", HERE / "read_phrase_set.py", path))


def lucene(kind, path):
    jars = environment() / "libexec/opensearch/lib/*"
    lines = output_of("java", "--class-path", jars, HERE / "ReadLucene.java", kind, path)
    return [tuple(line.split("\t")) for line in lines.split("\n")[:-1]]


def request(address, method, path, body):
    connection = HTTPConnection(address, timeout=60)
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    kind = "x-ndjson" if "_bulk" in path else "json"
    connection.request(method, path, content, {"Content-Type": f"application/{kind}"})
    response = connection.getresponse()
    answer = json.load(response)
    connection.close()
    assert response.status == 200, answer
    return answer


@contextmanager
def opensearch_node():
    """Start a node of our own on a free port of the loopback interface, and give its address."""
    installed = environment()
    # pytest's own folders are closed to `nobody`.
    with TemporaryDirectory() as name:
        folder, user = Path(name), "nobody" if os.geteuid() == 0 else None
        shutil.copytree(installed / "libexec/opensearch/config", folder / "config")
        (folder / "config/jvm.options").write_text("\n".join(JVM_OPTIONS))
        if user:
            for path in [folder, *folder.rglob("*")]:
                shutil.chown(path, user)
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": 0,
            "transport.port": 0,
            "node.portsfile": "true",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
            "path.data": folder / "data",
            "path.logs": folder / "logs",
        }
        variables = {
            "PATH": os.defpath,
            "OPENSEARCH_JAVA_HOME": str(installed / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(folder / "config"),
            "OPENSEARCH_TMPDIR": name,
        }
        command = [installed / "bin/opensearch", *(f"-E{k}={v}" for k, v in settings.items())]
        with (
            (folder / "output").open("wb") as log,
            subprocess.Popen(
                command, stdout=log, stderr=log, cwd=folder, env=variables, user=user
            ) as node,
        ):
            try:
                deadline = time.monotonic() + STARTUP_SECONDS
                while not (folder / "logs/http.ports").exists():
                    is_starting = node.poll() is None and time.monotonic() < deadline
                    assert is_starting, (folder / "output").read_text()
                    time.sleep(0.2)
                address = (folder / "logs/http.ports").read_text().split()[0]
                request(address, "GET", "/_cluster/health?wait_for_status=green", b"")
                yield address
            finally:
                node.kill()
