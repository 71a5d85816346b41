"""The witness in a real PostgreSQL."""

import re
import select
import shutil
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cluster import PASSWORD, Cluster
from conftest import HBS, SMALL, hbs, index_in, wait_until


@pytest.fixture
def cluster(folder):
    """Makes servers, and stops them all at the end."""
    made = []

    def make(name):
        made.append(Cluster(folder / name))
        return made[-1]

    yield make
    for server in made:
        server.stop()


@pytest.fixture
def server(cluster):
    """A server, which is the witness of `key`."""
    made = cluster("db")
    made.create()
    hbs("keygen", "key", *SMALL, "--witness", made.uri)
    return made


def sign(key, uri, output="a.sig"):
    hbs("sign", key, "a", "-o", output, "--witness", uri)
    return index_in(output)


def refused(key, uri, words):
    said = hbs("sign", key, "a", "-o", "refused.sig", "--witness", uri, status=3).stderr
    assert words in said
    assert PASSWORD not in said
    assert not Path("refused.sig").exists()


def race(keys, uri, rounds, tag):
    """Each copy signs, and catches up when it is refused. Returns the indexes that signed."""

    def run(key):
        for turn in range(rounds):
            output = f"{tag}-{key}-{turn}.sig"
            ran = hbs("sign", key, "a", "-o", output, "--witness", uri, status=None)
            assert ran.returncode == (0 if Path(output).exists() else 3), ran.stderr
            if ran.returncode:
                hbs("advance", key, "--to", "witness", "--witness", uri, status=None)

    with ThreadPoolExecutor(len(keys)) as pool:
        list(pool.map(run, keys))
    return [index_in(name) for name in Path().glob(f"{tag}-*.sig")]


def copies(count):
    return [shutil.copy("key", f"copy{number}") for number in range(count)]


def test_a_machine_that_is_restored_from_a_snapshot_is_refused(server, folder):
    Path("machine").mkdir()
    for name in Path().glob("key*"):
        name.rename("machine" / name)
    assert sign("machine/key", server.uri) == 0
    shutil.copytree("machine", "snapshot")
    assert sign("machine/key", server.uri) == 1
    shutil.copytree("snapshot", "machine", dirs_exist_ok=True)
    refused("machine/key", server.uri, "stale copy")
    for other in ([], ["--no-witness"], ["--witness", "elsewhere"]):
        assert "requires its witness" in hbs("sign", "machine/key", "a", *other, status=3).stderr
    assert not (folder / "state").exists()
    hbs("advance", "machine/key", "--to", "witness", "--witness", server.uri)
    assert sign("machine/key", server.uri) == 2


def test_eight_copies_that_race_never_repeat_an_index(server):
    indexes = race(copies(8), server.uri, 12, "race")
    assert len(set(indexes)) == len(indexes) >= 8


def test_eight_parts_sign_at_once_and_none_is_refused(server):
    parts = [f"part{number}" for number in range(8)]
    for part in parts:
        hbs("split", "key", part, "--count", "50", "--witness", server.uri)
    assert len(set(race(parts, server.uri, 4, "parts"))) == 32


def test_eight_keys_can_be_the_first_to_need_the_table(cluster):
    server = cluster("db")
    server.create()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: hbs("keygen", f"{n}", *SMALL, "--witness", server.uri), range(8)))
    assert server.sql("SELECT count(*) FROM hbs_witness") == "8"


def test_a_server_that_is_killed_forgets_no_signature(server):
    # With these settings, a commit that the helper did not make synchronous would be lost.
    lazy = ("synchronous_commit=off", "wal_writer_delay=10s")
    server.restart(*lazy)
    keys, indexes = copies(4), []
    for turn in range(3):
        with ThreadPoolExecutor(1) as pool:
            racing = pool.submit(race, keys, server.uri, 10, f"kill{turn}")
            wait_until(lambda turn=turn: len(list(Path().glob(f"kill{turn}-*.sig"))) >= 2)
            server.kill()
            indexes += racing.result()
        server.start(*lazy)
        hbs("advance", "key", "--to", "witness", "--witness", server.uri)
        indexes.append(sign("key", server.uri))
    assert len(set(indexes)) == len(indexes)


def test_a_database_from_an_old_base_backup_is_behind_the_key(server):
    server.back_up(server.home / "backup")
    assert [sign("key", server.uri) for _ in range(2)] == [0, 1]
    shutil.copy("key", "copy")
    server.stop()
    server.data = server.home / "backup"
    server.start()
    said = hbs("sign", "key", "a", "--witness", server.uri).stderr
    assert "ahead of its witness" in said
    assert index_in("a.sig") == 2
    refused("copy", server.uri, "stale copy")


def test_a_failover_or_another_cluster_needs_approval(server, cluster):
    standby, other = cluster("standby"), cluster("other")
    server.back_up(standby.data, "--write-recovery-conf")
    standby.start()
    refused("key", standby.uri, "standby")
    standby.tool("pg_ctl", "promote", "-w", "-D", standby.data)
    other.create()
    other.client("psql", "-Xq", "hbs", input=server.client("pg_dump", "hbs"))
    assert sign("key", server.uri) == 0
    for index, successor in enumerate((standby, other), 1):
        refused("key", successor.uri, "restored, moved or failed over")
        successor.sql("UPDATE hbs_witness SET history = DEFAULT")
        assert sign("key", successor.uri) == index


def test_a_lost_reply_wastes_an_index(server, folder):
    def relay(listener):
        """Passes everything on, but for the reply to a commit."""
        while True:
            with listener.accept()[0] as client, socket.socket(socket.AF_UNIX) as database:
                database.connect(str(server.home / ".s.PGSQL.5432"))
                while True:
                    source = select.select([client, database], [], [])[0][0]
                    data = source.recv(65536)
                    if source is database and b"COMMIT\0" in data:
                        return
                    if not data:
                        break
                    (database if source is client else client).sendall(data)

    shutil.copy("key", "copy")
    with socket.create_server(str(folder / ".s.PGSQL.5432"), family=socket.AF_UNIX) as listener:
        threading.Thread(target=relay, args=(listener,), daemon=True).start()
        refused("key", server.uri.replace(str(server.home), str(folder)), "closed the connection")
    refused("copy", server.uri, "stale copy")
    assert sign("key", server.uri) == 1


def test_an_unreachable_server_is_given_up_on(server):
    before = Path("key").read_bytes()
    server.process.send_signal(signal.SIGSTOP)
    refused("key", server.uri, "timeout expired")
    refused("key", server.uri + "&connect_timeout=0", "no answer in 10 seconds")
    server.stop()
    refused("key", server.uri, "No such file")
    assert Path("key").read_bytes() == before
    hbs("keygen", "new", *SMALL, "--witness", server.uri, status=3)
    assert not list(Path().glob("new*"))


def test_a_server_that_could_forget_is_refused(server):
    before = Path("key").read_bytes()
    for setting in ("fsync", "full_page_writes"):
        server.restart(f"{setting}=off")
        refused("key", server.uri, f"{setting} off")
    server.restart()
    server.sql("ALTER TABLE hbs_witness SET UNLOGGED")
    refused("key", server.uri, "unlogged")
    assert Path("key").read_bytes() == before


def test_a_missing_row_or_table_comes_back_only_on_request(server):
    for index, loss in enumerate(("DELETE FROM hbs_witness", "DROP TABLE hbs_witness")):
        server.sql(loss)
        refused("key", server.uri, "requires its witness")
        refused("key", server.uri, "--lost")
        hbs("witness", "key", "--lost", "--to", server.uri)
        assert sign("key", server.uri) == index
    assert PASSWORD not in Path("key.log").read_text()


def test_a_cancelled_wait_for_a_standby_releases_nothing(server):
    server.restart("synchronous_standby_names=absent", "client_min_messages=error")
    cancel = "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
    with ThreadPoolExecutor(1) as pool:
        signing = pool.submit(refused, "key", server.uri, "may not last")
        wait_until(lambda: server.sql(cancel) or signing.done())
        signing.result()


def test_a_key_moves_from_a_folder_into_the_database_and_out_again(server):
    hbs("keygen", "local", *SMALL)
    shutil.copy("local", "copy")
    hbs("witness", "local", "--to", server.uri)
    assert sign("local", server.uri) == 0
    assert "stale copy" in hbs("sign", "copy", "a", status=3).stderr
    hbs("witness", "local", "--witness", server.uri, "--to", "folder")
    refused("local", server.uri, "requires its witness")
    assert sign("local", "folder") == 1


def test_no_message_has_a_piece_of_a_password(server):
    place = f"/hbs?host={server.home}"
    socket_as_host = str(server.home).replace("/", "%2F")
    for rest in (
        f"signer:QQQ@{place}",
        f"signer:QQQ%ZZZ@{place}",
        f"signer:QQQ@ZZZ@{place}",
        f"signer:QQQ/ZZZ@{place}",
        f"{socket_as_host}/hbs?user=signer&password=QQQ&ZZZ",
        f"signer@{socket_as_host}/hbs&password=QQQ",
    ):
        ran = hbs("sign", "key", "a", "--witness", "postgresql://" + rest, status=3)
        assert not re.search("QQQ|ZZZ", ran.stdout + ran.stderr)
    assert PASSWORD not in hbs("status", "key", "--witness", server.uri).stdout


def test_only_the_helper_links_libpq_and_openssl():
    def libraries(program):
        return subprocess.check_output(["ldd", program], text=True)

    assert "libpq" in libraries(HBS.with_name("hbs-witness-postgresql"))
    assert not re.search("libpq|libssl|libcrypto", libraries(HBS))
