# Describes the PyInstaller bundle for Linux, Windows and macOS. build.py runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)

import contents
import licences
from layout import ICON, UNPACKED, WORK, version

analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    pathex=[str(UNPACKED)],
    # odfdo looks its own version up as it loads.
    datas=[(str(UNPACKED / "pipkeeper" / "resources"), "pipkeeper/resources"), *copy_metadata("odfdo")],
    hiddenimports=["pipkeeper.resources", "pipkeeper.ui.tray.tumble"],
    excludes=contents.UNUSED_MODULES,
)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(*entry[:2])]
datas = [entry for entry in analysis.datas if contents.is_wanted(*entry[:2])]
modules = [name for name, _, _ in analysis.pure]
modules += [Path(name).parts[0] for name, _, kind in binaries if kind == "EXTENSION"]
for text in licences.write_licence_files(modules, [source for _, source, _ in binaries], WORK / "licences"):
    datas.append((f"pipkeeper/resources/licences/{text.name}", str(text), "DATA"))
archive = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else str(ICON)
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


if sys.platform == "win32":
    # A program either has a console or has none, so the window and the commands get one each.
    programs = [program("Pipkeeper", console=False), program("pipkeeper-console", console=True)]
else:
    programs = [program("pipkeeper", console=sys.platform == "linux")]
folder = COLLECT(*programs, binaries, datas, name="pipkeeper", upx=False)

if sys.platform == "darwin":
    campaign = "app.pipkeeper.campaign"
    BUNDLE(
        folder,
        name="Pipkeeper.app",
        icon=str(ICON),
        bundle_identifier="app.pipkeeper.Pipkeeper",
        version=version(),
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Pipkeeper campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["pipkeeper"]},
                }
            ],
        },
    )
