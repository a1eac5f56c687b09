"""A real Neo4j on loopback, from Maven Central."""

import hashlib
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import neo4j
import platformdirs
from filelock import FileLock

POM = Path(__file__).with_name("pom.xml")
JARS = platformdirs.user_cache_path("citetree-dev") / (
    "neo4j-" + hashlib.sha256(POM.read_bytes()).hexdigest()[:8]
)
START_SECONDS = 180
# Neo4j plans a statement again when the graph or a parameter changes size, as in every test.
PLAN_ONCE = {"dbms.cypher.min_replan_interval": "1h", "internal.cypher.use_parameter_size": "false"}


@dataclass(frozen=True)
class Server:
    url: str
    user: str
    password: str
    database: str | None = None

    def run(self, statement, **parameters):
        with (
            neo4j.GraphDatabase.driver(self.url, auth=(self.user, self.password)) as driver,
            driver.session(database=self.database) as session,
        ):
            return session.run(statement, parameters).values()

    def empty(self):
        self.run("MATCH ()-[e]->() CALL (e) { DELETE e } IN TRANSACTIONS")
        self.run("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS")


def missing_program():
    return next((name for name in ("java", "mvn") if not shutil.which(name)), None)


@contextmanager
def running(settings=None):
    _fetch_jars()
    with tempfile.TemporaryDirectory(prefix="citetree-neo4j-") as folder:
        home = Path(folder)
        port = _configure(home, settings or {})
        opens = [
            f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")
        ]
        command = [
            "java",
            "-Xmx1g",
            *opens,
            "-cp",
            f"{JARS}/*",
            "org.neo4j.server.CommunityEntryPoint",
        ]
        with (home / "output.log").open("w") as log:
            process = subprocess.Popen(
                [*command, f"--home-dir={home}", f"--config-dir={home}"], stdout=log, stderr=log
            )
        try:
            yield _with_new_password(f"bolt://127.0.0.1:{port}", process, home / "output.log")
        finally:
            process.kill()
            process.wait()


def _fetch_jars():
    JARS.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(JARS.with_suffix(".lock")):
        if not JARS.is_dir():
            _download_jars()


def _download_jars():
    with tempfile.TemporaryDirectory(dir=JARS.parent) as folder:
        shutil.copy(POM, folder)
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=lib"]
        subprocess.run(["mvn", "--batch-mode", "--quiet", *goal], cwd=folder, check=True)
        Path(folder, "lib").rename(JARS)


def _configure(home, further):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {
        "server.bolt.listen_address": f"127.0.0.1:{port}",
        "server.bolt.advertised_address": f"127.0.0.1:{port}",
        "server.http.enabled": "false",
        "server.memory.pagecache.size": "512m",
        "dbms.usage_report.enabled": "false",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        # As in the compose file, so that the tests show that Neo4j accepts them.
        "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
        "db.memory.transaction.max": "600m",
        "db.tx_log.preallocate": "false",
        **further,
    }
    (home / "neo4j.conf").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
    return port


def _with_new_password(url, process, log):
    password = secrets.token_hex(12)
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            first_login = Server(url, "neo4j", "neo4j", "system")
            first_login.run("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=password)
            return Server(url, "neo4j", password)
        except neo4j.exceptions.ServiceUnavailable:
            time.sleep(0.3)
    raise RuntimeError(f"Neo4j did not start:\n{log.read_text()[-3000:]}")
