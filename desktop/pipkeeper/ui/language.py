"""Puts the app, and Qt's own dialogs and buttons, into the language that the user prefers."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from pipkeeper.i18n.languages import ENGLISH, best_language, present_language, use_language


def system_languages() -> list[str]:
    """Return the tags of the languages that the system is set to, the best first."""
    return QLocale.system().uiLanguages()


def apply_language(preferred: str) -> None:
    """Use the language with this code, or the system's if there is no such language."""
    code = best_language([preferred, *system_languages()])
    QLocale.setDefault(QLocale(code))
    if code == present_language():
        return
    use_language(code)
    app = QCoreApplication.instance()
    assert app is not None
    translator = app.findChild(QTranslator) or QTranslator(app)
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != ENGLISH and translator.load(QLocale(code), "qtbase", "_", folder):
        app.installTranslator(translator)
