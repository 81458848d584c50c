import math
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import racecraft
from tests.scr.client import RESTART, SHUTDOWN, Server, free_ports

WIRE_ORDER = """angle curLapTime damage distFromStart distRaced fuel gear lastLapTime opponents
    racePos rpm speedX speedY speedZ track trackPos wheelSpinVel z focus"""


def test_a_client_laps_and_hears_its_last_lap_time_before_the_shutdown(tmp_path):
    with Server("parkland", "--laps", 1, "--replay", tmp_path / "r") as server:
        sensed = server.client().identify().race()
        match = server.result()
    (result,) = match["results"]
    assert list(sensed[0]) == WIRE_ORDER.split()
    assert result["finished"]
    assert sensed[-1]["lastLapTime"] == pytest.approx(result["lap_times_s"][0], abs=0.001)
    assert "malformed" not in server.log
    assert racecraft.verify(tmp_path / "r").digest == match["digest"]


def test_the_start_is_the_real_server_s_and_repeats_exactly():
    digests = []
    for _ in range(2):
        with Server("parkland", "--ticks", 120) as server:
            listening = psutil.Process(server.process.pid).net_connections("udp")
            sensed = server.client().identify().race()
            digests.append(server.result()["digest"])
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
    assert digests[0] == digests[1]
    assert len(sensed) == 120
    assert [sensed[tick]["curLapTime"] for tick in (0, 48, 49)] == [-0.982, -0.022, 0.018]
    assert (sensed[49]["gear"], sensed[49]["speedX"]) == (0, 0)
    assert sensed[49]["rpm"] > 9000
    assert sensed[-1]["speedX"] > 5
    assert sensed[0]["trackPos"] == 0.333333
    assert sensed[0]["track"][1] == pytest.approx(13 / 3 / math.sin(math.radians(75)), abs=1e-4)
    assert [tick for tick, sensors in enumerate(sensed) if sensors["focus"][0] != -1] == [49, 99]


def test_it_waits_for_a_silent_client_and_takes_garbage_for_defaults():
    with Server("parkland") as server:
        client = server.client()
        client.send("hello")
        assert client.hears_nothing()
        client.identify("SCR").sense()
        assert client.hears_nothing()
        moving = client.tick("(accel 1)(gear 2)", times=200)
        coasting = client.tick(b"\xff(accel", times=20)
        match = server.interrupt()
        assert client.receive() == SHUTDOWN
    assert (moving["gear"], coasting["gear"]) == (2, 1)
    assert coasting["speedX"] < moving["speedX"]
    assert server.log.count("malformed") == 1
    assert (match["ticks"], match["stopped"]) == (220, True)
    assert not match["results"][0]["finished"]


def test_realtime_repeats_the_last_action_of_a_silent_client():
    with Server("parkland", "--ticks", 100, "--realtime", "--set", "countdown=off") as server:
        client = server.client().identify()
        client.sense()
        client.send("(accel 1)(gear 1)")
        speeds = [client.sense()["speedX"] for _ in range(99)]
        assert client.receive() == SHUTDOWN
        match = server.result()
    assert speeds[-1] > speeds[-10] > 25
    assert match["wall_seconds"] > 1.9
    assert "no reply in time on 9" in match["results"][0]["detail"]


def test_ten_cars_start_in_port_order_once_all_have_identified():
    with Server("speedway", "--ticks", 300, "--noise", cars=10) as server:
        clients = [server.client(slot) for slot in range(10)]
        for client in clients[:0:-1]:
            client.identify()
            client.send("SCR")  # an impatient repeat, which must not pass for an action
        assert clients[-1].hears_nothing()
        clients[0].identify()
        with ThreadPoolExecutor(10) as pool:
            races = list(pool.map(lambda client: client.race(), clients))
        match = server.result()
    assert [sensed[0]["racePos"] for sensed in races] == list(range(1, 11))
    assert all(result["distance_m"] > 20 for result in match["results"])
    assert len({sensors["track"][0] for sensors in races[0][:40]}) == 40
    assert "malformed" not in server.log


def test_the_order_that_clients_sense_is_the_order_on_the_road():
    with Server("speedway", cars=2) as server:
        first, second = server.client(0).identify(), server.client(1).identify()
        for _ in range(150):
            first.sense()
            first.send("(accel 0)")
            behind = second.sense()
            second.send("(accel 0.5)")
    assert 0.5 < behind["distRaced"] < 10
    assert behind["racePos"] == 2


def test_a_restart_starts_afresh_and_the_replay_is_the_last_race(tmp_path):
    with Server("parkland", "--replay", tmp_path / "r") as server:
        client = server.client().identify()
        first = client.sense()
        client.tick("(accel 1)", times=300)
        client.send("(meta 1)")
        assert client.receive() == RESTART
        client.send("(accel 1)")  # sent before it read the restart

        successor = server.client().identify()
        assert successor.sense() == first
        assert successor.tick("(accel 0)", times=7)["curLapTime"] == -0.842
        successor.send("(meta 1)")
        assert successor.receive() == RESTART
        successor.identify().sense()
        match = server.interrupt()
    assert match["ticks"] == 7
    assert racecraft.verify(tmp_path / "r").digest == match["digest"]


def test_only_the_car_that_asked_is_told_to_restart():
    with Server("parkland", cars=2) as server:
        first, second = server.client(0).identify(), server.client(1).identify()
        first.sense()
        first.send("(meta 1)")
        assert (first.receive(), second.receive()) == (RESTART, SHUTDOWN)


def test_a_new_client_takes_over_from_one_that_was_killed():
    with Server("parkland") as server:
        killed = server.client().identify()
        killed.sense()
        killed.tick("(accel 1)", times=5)
        assert server.client().identify().sense()["curLapTime"] == -0.982


def test_a_wrecked_car_is_told_to_shut_down():
    with Server("speedway") as server:
        client = server.client().identify()
        while (datagram := client.receive()) != SHUTDOWN:
            fast = b"(speedX 2" in datagram and b"(gear 4" in datagram
            client.send(f"(accel 1)(gear 4)(steer {0.12 * fast})")
        assert server.result()["results"][0]["detail"] == "Wrecked"


def test_the_2008_preset_is_spoken_too():
    with Server("parkland", "--set", "preset=2008") as server:
        sensors = server.client().identify().sense()
    assert "distFromStartLine" in sensors
    assert sensors["opponents"] == [100] * 18


def test_restarts_leave_no_descriptors_behind():
    with Server("parkland") as server:
        client, process = server.client(), psutil.Process(server.process.pid)
        counts = set()
        for _ in range(200):
            client.identify().sense()
            counts.add(process.num_fds())
            client.send("(meta 1)")
            assert client.receive() == RESTART
    assert len(counts) == 1


@pytest.mark.parametrize(("ticks", "is_stopped"), [(1, False), (100, True)])
def test_the_table_of_results_says_when_the_race_was_cut_short(ticks, is_stopped):
    with Server("parkland", "--ticks", ticks, as_json=False) as server:
        client = server.client().identify()
        client.sense()
        client.send("(accel 1)")
        if client.receive() != SHUTDOWN:
            server.process.terminate()
        table, _ = server.process.communicate(timeout=30)
    assert "1 tick," in table
    assert ("stopped before its end" in table) == is_stopped


def test_a_port_in_use_is_named():
    port = free_ports(2)
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", port + 1))
        command = ["-m", "racecraft", "scr-server", "parkland", "--port", str(port), "--cars", "2"]
        done = subprocess.run([sys.executable, *command], capture_output=True, text=True)
    assert done.returncode == 2
    assert f"UDP port {port + 1} of 127.0.0.1: Address already in use" in done.stderr
