"""The manual's snippets run, and its links and citations lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# Lines of shell that hold one of these are left out, for this reason.
NOT_RUN = {
    "make ": "it builds or installs; CI runs make itself",
    "export PATH=": "the fixture knows where the program is",
    "pip install": "it builds the module anew; tests/python/test_packages.py does that",
    "wakeline studio": "it serves until it is stopped; tests/cli/test_studio.py starts it",
    "chromium ": "it needs a display",
    "gpu-check.sh": "it needs a GPU and the bundle",
    "case.toml": "it stands for the reader's own case",
    "my-turbine/": "it needs the reader's own OpenFAST deck",
    'checkpoint="coarse"': "it reads a run of hours; tests/cli/test_inflow.py has a short chain",
    'planes="precursor"': "likewise",
    "butte.toml": "it needs other people's files, with which a test below checks it",
}

# Whole blocks in these languages are left out, for this reason.
NOT_RUN_LANGUAGES = {
    "text": "equations, usage and layouts; the tutorial's are output, which is compared",
    "cmake": "tests/cli/test_commands.py builds tests/cli/consumer with the same two calls",
}


@dataclass(frozen=True)
class Snippet:
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


SNIPPETS = [
    Snippet(page.name, block.string.count("\n", 0, block.start()) + 1, *block.groups())
    for page in PAGES
    for block in FENCE.finditer(page.read_text())
]


def snippets(*languages):
    return [snippet for snippet in SNIPPETS if snippet.language in languages]


def commands(script):
    """The arguments of each call of the program, but for those in NOT_RUN."""
    for line in script.replace("\\\n", " ").splitlines():
        if any(words in line for words in NOT_RUN):
            continue
        for command in line.split(" && "):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "wakeline", f"run this, or say in NOT_RUN why not: {line}"
            yield arguments


def overrides(*settings):
    return [word for setting in settings for word in ("--set", setting)]


def check_instead(wakeline, command, case, *options):
    """Checks the case of a run or study at full size, with a sweep's first value."""
    usage = wakeline(command, "--help").stdout
    assert [word for word in options if word.startswith("--") and word not in usage] == []
    settings = []
    for option, value in pairwise(options):
        if option in ("--set", "--vary"):
            settings.append(value if option == "--set" else re.split("[,:]", value)[0])
    if not (wakeline.folder / case).exists():
        wakeline("new", Path(case).stem)
    wakeline("check", case, *overrides(*settings))


def save_case(snippet, folder):
    """Under the name that its first line gives."""
    name = re.match(r"# (\S+\.toml)", snippet.text)[1]
    (folder / name).write_text(snippet.text)
    return name


def is_whole_case(snippet):
    return "\nformat = " in snippet.text


def test_every_block_is_in_a_language_that_is_tested_or_excused():
    known = {"toml", "csv", "sh", "python", "cpp", *NOT_RUN_LANGUAGES}
    assert [str(snippet) for snippet in SNIPPETS if snippet.language not in known] == []


def test_every_excuse_is_still_needed():
    scripts = "".join(snippet.text for snippet in snippets("sh"))
    assert [words for words in NOT_RUN if words not in scripts] == []


# Cases


CASE_SNIPPETS = [each for each in snippets("toml", "csv") if each.page != "farm-tutorial.md"]


def test_the_farm_tutorial_lays_out_its_hill(wakeline, tmp_path):
    if "WAKELINE_TEST_DATA" not in os.environ:
        pytest.skip("WAKELINE_TEST_DATA is not set")
    sites = Path(os.environ["WAKELINE_TEST_DATA"]) / "sites"
    shutil.copy(sites / "big_butte_small.tif", tmp_path)
    shutil.copy(sites / "floris_nrel_5MW.yaml", tmp_path / "nrel_5MW.yaml")
    layout, case = (each for each in snippets("toml", "csv") if each.page == "farm-tutorial.md")
    (tmp_path / "butte.csv").write_text(layout.text)
    for wind_from in (45, 125, 225):
        facts = wakeline("check", save_case(case, tmp_path), "--set", f"farm.wind_from={wind_from}")
        hubs = dict(re.findall(r"turbine (\w+) .*, (\S+)\) m", facts.stdout))
        # The map's cells there are at 2,291, 2,110 and 2,172 m, and some 10 m from the next.
        assert float(hubs["summit"]) - float(hubs["ridge"]) == pytest.approx(181, abs=10)
        assert float(hubs["summit"]) - float(hubs["shoulder"]) == pytest.approx(119, abs=10)


@pytest.mark.parametrize("snippet", [*filter(is_whole_case, CASE_SNIPPETS)], ids=str)
def test_a_whole_case_passes_check_without_a_warning(wakeline, tmp_path, snippet):
    assert wakeline("check", save_case(snippet, tmp_path)).stderr == ""


# By its first line: the example that a fragment is tried in, and the changes that it needs.
HOSTS = {
    "[body.wing]": ("tunnel", "domain={size=[1.2, 0.6], spacing=0.002}", "fluid.reynolds=500"),
    "[body.car]": (
        "tunnel",
        "domain={size=[4, 2, 1], spacing=0.05}",
        "boundary.z_min.type=wall",
        "boundary.z_max.type=slip",
        "fluid.reynolds=100",
    ),
    "[farm]": ("actuator-disk", "turbine={}", "farm.center=[504, 504]"),
    "[turbine.front]": ("actuator-disk", "time.end=400"),
    "time,offset_x,offset_y,angle": (
        "channel-cylinder",
        "body.cylinder.motion={type=prescribed, path=fragment.csv}",
        "time={end=0.1}",
    ),
    "time,event,id,x,y,power,roll,azimuth,width,height": ("floor", "input.path=fragment.csv"),
}


@pytest.mark.parametrize(
    "snippet", [each for each in CASE_SNIPPETS if not is_whole_case(each)], ids=str
)
def test_a_fragment_passes_check_inside_a_case(wakeline, tmp_path, snippet):
    example, *settings = HOSTS[snippet.text.splitlines()[0]]
    case = (ROOT / "examples" / f"{example}.toml").read_text()
    files = {
        "case.toml": f"{case}\n{snippet.text}" if snippet.language == "toml" else case,
        "fragment.csv": snippet.text,
        "car.stl": "solid\nfacet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 0 600 0\n"
        "vertex 900 0 300\nendloop\nendfacet\nendsolid\n",
        "site.csv": "name,east,north\na,0,0\nb,400,0\n",
        "v80.csv": "wind_speed,thrust_coefficient,power (kW)\n4,0.8,66\n12,0.7,1800\n",
        "turbines.csv": "name,east,north,type\na,1800,2000,V80\nb,2200,2000,N100\n"
        if "type." in snippet.text
        else "name,east,north\na,1800,2000\nb,2200,2000\n",
        "v80.wtg": '<WindTurbineGenerator RotorDiameter="80"><SuggestedHeights><Height>70</Height>'
        '</SuggestedHeights><PerformanceTable AirDensity="1.225"><DataTable>'
        '<DataPoint WindSpeed="4" PowerOutput="66e3" ThrustCoEfficient="0.8"/>'
        '<DataPoint WindSpeed="12" PowerOutput="18e5" ThrustCoEfficient="0.7"/>'
        "</DataTable></PerformanceTable></WindTurbineGenerator>",
        "n100.yaml": "hub_height: 80\nrotor_diameter: 100\npower_thrust_table:\n"
        "  {wind_speed: [4, 12], power: [90, 2400], thrust_coefficient: [0.8, 0.7]}\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for name in re.findall(r"\w+\.tif", snippet.text):
        plain = shlex.split("-ot Float32 -outsize 40 40 -burn 0.05 -a_ullr 0 4000 4000 0")
        subprocess.run(["gdal_create", *plain, tmp_path / name], check=True)
        settings.append("boundary.z_min.type=wall")
    assert ".csv" not in wakeline("check", "case.toml", *overrides(*settings)).stderr


# Commands


def same_to_rounding(shown, printed):
    """Instruction sets round differently, which moves a coefficient by up to about 5e-6."""

    def same_word(a, b):
        if not all(re.fullmatch(r"-?\d+\.\d+(e[-+]\d+)?", word) for word in (a, b)):
            return a == b
        last_digit = 10.0 ** Decimal(a).as_tuple().exponent
        return abs(float(a) - float(b)) <= 0.001 * abs(float(a)) + 1.01 * last_digit + 2e-5

    shown, printed = shown.split(), printed.split()
    return len(shown) == len(printed) and all(map(same_word, shown, printed))


def test_the_tutorial_prints_what_it_shows(wakeline, tmp_path):
    """In full, as it stands. A block of text is part of the output of the block before it."""
    printed = []
    for snippet in (each for each in SNIPPETS if each.page == "tutorial.md"):
        if snippet.language == "toml":
            save_case(snippet, tmp_path)
        elif snippet.language == "sh":
            (arguments,) = commands(snippet.text)
            result = wakeline(*arguments, env={"OMP_NUM_THREADS": "1"})
            printed = (result.stdout + result.stderr).splitlines()
        elif snippet.language == "python":
            script = [sys.executable, "-c", snippet.text]
            printed = subprocess.check_output(script, cwd=tmp_path, text=True).splitlines()
        else:
            for shown in snippet.text.splitlines():
                assert any(same_to_rounding(shown, line) for line in printed), "\n".join(printed)

    named = re.findall(r"`(\w+/[\w/]+\.\w+)`", (ROOT / "docs/tutorial.md").read_text())
    assert named
    assert [file for file in named if not (tmp_path / file).is_file()] == []


# The README's cases are checked as they stand, and then run for a moment on these coarser grids.
SHORTER = {
    "stream.toml": ("time.end=0.5",),
    "airfoil.toml": ("domain.spacing=0.002", "lattice.collision=central-moment", "time={end=0.2}"),
    "actuator-disk.toml": ("domain.spacing=31.5", "time={step=0.5, end=4}"),
    "rowing.toml": ("domain.spacing=0.04", "time.end=0.2"),
    "sphere-array.toml": ("domain.cells=16", "time={end=0.02}"),
    "open-cylinder.toml": ("domain.spacing=0.25", "fluid.reynolds=10", "time={end=2}"),
}


def test_the_readmes_commands_run(wakeline, tmp_path):
    reports = 0
    for snippet in (each for each in SNIPPETS if each.page == "README.md"):
        if snippet.language == "toml":
            save_case(snippet, tmp_path)
            continue
        for arguments in commands(snippet.text):
            if arguments[0] == "new":
                wakeline(*arguments)
                continue
            check_instead(wakeline, *arguments)
            result = wakeline(*arguments, *overrides(*SHORTER[arguments[1]]), "--threads", 1)
            assert (tmp_path / re.search("Report: (.*)", result.stdout)[1]).is_file()
            reports += 1
    assert reports > 0


def test_the_other_pages_commands_name_valid_cases(wakeline):
    """They take minutes or hours, so they are checked and not run."""
    others = [each for each in snippets("sh") if each.page not in ("README.md", "tutorial.md")]
    calls = [arguments for snippet in others for arguments in commands(snippet.text)]
    assert calls
    for arguments in calls:
        if arguments[0] == "new":
            assert (ROOT / "examples" / f"{arguments[1]}.toml").is_file()
        else:
            check_instead(wakeline, *arguments)


# Programs

# Only lengths of time, numbers of copies and the sizes of studies change.
SHORTER_PYTHON = {
    "run_until(6.0)": "run_until(0.1)",
    "13, 4)}": '5, 4)}, {"domain.spacing": 0.002, "fluid.reynolds": 40, "time": {"steps": 99}}',
    ", grids=3": ', {"domain.spacing": 0.02, "fluid.reynolds": 9, "time": {"steps": 200}}, grids=3',
    "run(2000)": "run(200)",
    '-v0", 8)': '-v0", 2, starts=1, overrides={"time.end": 0.05})',
}


def test_the_python_snippets_run(tmp_path, monkeypatch):
    """Those of the tutorial run with its commands."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    unused = set(SHORTER_PYTHON)
    for snippet in (each for each in snippets("python") if each.page != "tutorial.md"):
        code = "\n" * snippet.line + snippet.text  # so that a traceback gives the page's line
        unused -= {long for long in unused if long in code}
        for long, short in SHORTER_PYTHON.items():
            code = code.replace(long, short)
        exec(compile(code, snippet.page, "exec"), {})
    assert not unused


def test_the_cpp_snippets_compile_against_the_installed_headers(tmp_path):
    """A block with no `main` is taken as statements on a `simulation`.

    Those of architecture.md are left out: they show the solvers' insides, which are not installed.
    """
    rule = r"install\(FILES (\S+\.hpp)\s+DESTINATION \$\{CMAKE_INSTALL_INCLUDEDIR\}/(\S+)\)"
    for header, folder in re.findall(rule, (ROOT / "cmake/Install.cmake").read_text()):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / header, tmp_path / folder)

    source = ""
    for number, snippet in enumerate(
        each for each in snippets("cpp") if each.page != "architecture.md"
    ):
        code = f'#line {snippet.line + 1} "{snippet.page}"\n{snippet.text}'
        if "int main(" not in code:
            code = f"void snippet_{number}(wakeline::Simulation& simulation) {{\n{code}}}\n"
        source += code
    assert "int main(" in source
    compiler = ["c++", "-std=c++20", "-fsyntax-only", f"-I{tmp_path}", "-xc++", "-"]
    result = subprocess.run(compiler, input=source, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


# Links and citations


def prose(page):
    return FENCE.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(link)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_pages_cite_the_references_and_no_others():
    references = ROOT / "docs/references.md"
    text = " ".join(" ".join(prose(page) for page in PAGES if page != references).split())
    entries = re.findall(r"^\| (.+?)(?:,| &| et al| \().*?(\d{4})\) \|", prose(references), re.M)
    uncited = []
    for author, year in entries:
        text, count = re.subn(rf"{author}[^\d|;]{{1,40}}{year}", "", text)
        uncited += [(author, year)] * (count == 0)
    assert uncited == []
    assert re.findall(r"[A-Z][^\W\d]{2,}(?: et al\.)?(?:'s)? \(?(?:19|20)\d\d[),;]", text) == []
