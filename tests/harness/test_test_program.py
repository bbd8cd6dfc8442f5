"""test.py passes a sound scheme, and names the defect of each broken one."""

import pytest

ALTERED = "An altered signature was accepted"
FAULTS = {
    "IGNORES_MESSAGE": "An altered message was accepted",
    "IGNORES_LAST_MESSAGE_BYTE": "An altered message was accepted",
    "IGNORES_KEY": "did verify correctly under wrong public key",
    "IGNORES_CHALLENGE": ALTERED,
    "IGNORES_ONE_POLYNOMIAL": ALTERED,
    "IGNORES_HINT_PADDING": ALTERED,
    "IGNORES_LAST_BYTE": ALTERED,
    "ACCEPTS_SHORT": "A truncated signature was accepted",
    "LOSES_MESSAGE": "The message was not recovered",
    "OVERRUNS_KEY": "canary overwritten",
    "REJECTS_ALL": "Signature did not verify correctly",
    "CRASHES": "ERROR fault",
}


@pytest.mark.parametrize(
    ("platform", "runner"), [("stm32f4discovery", "sim"), ("mps2-an386", "qemu")]
)
def test_sound_scheme_passes(project, platform, runner):
    done = project.script("test.py", "-p", platform, "mock")
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"--run {runner}" in done.stdout
    assert "2 passed, 0 failed" in done.stdout


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.sample("ACCEPTS_SHORT", "IGNORES_CHALLENGE", "CRASHES")
def test_broken_scheme_fails(project, fault):
    project.add(f"broken/{fault}", fault)
    done = project.script("test.py", "-p", "mps2-an386", f"broken/{fault}")
    assert done.returncode == 1
    assert FAULTS[fault] in done.stdout
