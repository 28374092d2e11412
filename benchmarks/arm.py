"""Instructions a row on aarch64, counted under qemu: the NEON kernel beside the portable one.

Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
"""

import subprocess
import tempfile
from pathlib import Path

from timing import header, row

HERE = Path(__file__).parent
JOBS = {
    "Pin": "pin",
    "Tile": "tile",
    "LargeTile": "large tile",
    "Coord": "coord",
    "cgsn": "status",
    "`boards`": "boards",
}


def count(program: Path, *arguments: str) -> int:
    """With one instruction to a block, qemu logs a line for each that it runs."""
    options = subprocess.run(["qemu-aarch64", "-h"], capture_output=True, text=True).stdout
    single = "-one-insn-per-tb" if "-one-insn-per-tb" in options else "-singlestep"
    command = ["qemu-aarch64", single, "-d", "nochain,exec", str(program), *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as qemu:
        assert qemu.stderr
        lines = sum(block.count(b"\n") for block in iter(qemu.stderr.read1, b""))  # type: ignore[attr-defined]
    assert qemu.returncode == 0
    return lines


def main() -> None:
    src = HERE.parent / "src"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "instructions")
        sources = [HERE / "instructions.c", *(src / "core").rglob("*.c")]
        flags = ["-std=c11", "-O3", "-DNDEBUG", "-static", f"-I{src}"]
        subprocess.run(["aarch64-linux-gnu-gcc", *flags, *sources, "-o", program], check=True)
        header("instructions a row", "neon", "portable")
        for name, job in JOBS.items():
            rows = 512 if job == "boards" else 8192  # qemu logs each instruction
            counts = (
                count(program, kernel, job, str(2 * rows)) - count(program, kernel, job, str(rows))
                for kernel in ("neon", "portable")
            )
            row(name, *(f"{instructions / rows:.1f}" for instructions in counts))


if __name__ == "__main__":
    main()
