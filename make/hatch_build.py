"""Hatchling's hook, which has the Makefile build the solver for a wheel.

A wheel may be taken to another machine, so it always has a build for any CPU of the family. Unless
NATIVE=0 it has one for this CPU too, which clover_leaf.solving.builds uses where it can run.
"""

import os
import subprocess
import sysconfig
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOR_ANY_CPU = ["clover_leaf", "libclover.so.0"]


class Make(BuildHookInterface[BuilderConfig]):
    def make(self, *arguments: str) -> None:
        jobs = f"-j{len(os.sched_getaffinity(0))}"
        subprocess.run(["make", jobs, *arguments], cwd=self.root, check=True)

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self.make("clover_leaf", "python")
            return
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        builds = [("0", "clover_leaf", FOR_ANY_CPU)]
        if os.environ.get("NATIVE", "1") in ("1", "yes", "on", "true"):
            builds.append(("1", "clover_leaf/native", [*FOR_ANY_CPU, "fits_cpu"]))
        for native, place, names in builds:
            folder = f"build/wheel/native-{native}"
            self.make("wheel-parts", f"NATIVE={native}", f"BUILD={folder}")
            build_data["force_include"] |= {f"{folder}/{name}": f"{place}/{name}" for name in names}
