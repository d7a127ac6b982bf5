"""Hatchling's hook, which has the Makefile build the solver for a wheel.

A wheel may be taken to another machine, so it always has a build for any CPU of the family. Unless
NATIVE=0 it has one for this CPU too, which clover_leaf.solving.builds uses where it can run.
"""

import os
import subprocess
import sysconfig
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PARTS = ["clover_leaf", "libclover.so.0"]
GENERIC, NATIVE = "build/wheel/native-0", "build/wheel/native-1"


# The base's type parameters differ between releases of hatchling.
class Make(BuildHookInterface):  # type: ignore[type-arg]
    def make(self, *arguments: str) -> None:
        jobs = f"-j{len(os.sched_getaffinity(0))}"
        subprocess.run(["make", jobs, *arguments], cwd=self.root, check=True)

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self.make("clover_leaf", "python")
            return
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        files = build_data["force_include"]
        print("Building for any CPU", flush=True)
        self.make("wheel-parts", "NATIVE=0", f"BUILD={GENERIC}")
        files |= {f"{GENERIC}/{name}": f"clover_leaf/{name}" for name in PARTS}
        if os.environ.get("NATIVE", "1") in ("1", "yes", "on", "true"):
            print("Building the loops again for this CPU", flush=True)
            self.make("wheel-parts", "NATIVE=1", f"BUILD={NATIVE}", f"GENERIC_BUILD={GENERIC}")
            for name in *PARTS, "fits_cpu":
                files[f"{NATIVE}/{name}"] = f"clover_leaf/native/{name}"
