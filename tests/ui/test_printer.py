"""Tests printing through the system's print dialog."""

import sys

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QSpinBox

from pipkeeper.ui.dialogs import printing


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is not Qt's to drive")
@pytest.mark.parametrize(
    ("copies", "collate", "reverse", "printed"),
    [(1, False, True, "WSTI"), (2, True, False, "ITSWITSW"), (2, False, True, "WWSSTTII")],
)
def test_order_and_copies_are_honoured(pool, tmp_path, copies, collate, reverse, printed):
    pool.key("Ctrl+P")
    pool.choose("What to print", "The whole party")
    pool.click("Print…")
    dialog = pool.top
    dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "out.pdf"))
    dialog.findChild(QSpinBox, "copies").setValue(copies)
    dialog.findChild(QCheckBox, "collate").setChecked(collate)
    dialog.findChild(QCheckBox, "reverse").setChecked(reverse)
    dialog.accept()
    texts = [
        " ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "out.pdf").pages
    ]
    names = ("Isaude Marrow", "Tobbin Quill", "Sister Oriel", "Wick")
    assert "".join(name[0] for text in texts for name in names if name in text) == printed


def test_with_no_printer_a_pdf_is_offered(pool, monkeypatch):
    if QPrinter().outputFormat() == QPrinter.OutputFormat.NativeFormat:
        pytest.skip("this computer has a printer")
    monkeypatch.setattr(printing, "_DIALOG_NEEDS_A_PRINTER", True)
    pool.key("Ctrl+P")
    pool.click("Print…")
    assert "No printer is installed" in pool.visible_text()
    pool.click("Save a PDF…")
    assert isinstance(pool.top, QFileDialog)
