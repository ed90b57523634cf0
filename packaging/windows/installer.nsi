; Installs for the present user only, so it needs no administrator.
; Campaigns are in %LOCALAPPDATA%\Pipkeeper, which nothing here touches.
; NSIS for Windows comes with 32-bit installers only; a Wine without 32-bit support needs the other.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Pipkeeper"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Pipkeeper.exe"

Name "Pipkeeper"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Pipkeeper"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what was installed goes: someone may have saved a campaign in this folder.
!macro RemoveProgram
  retry:
  ClearErrors
  Delete "$INSTDIR\Pipkeeper.exe"
  IfErrors 0 closed
    MessageBox MB_RETRYCANCEL "Pipkeeper is running. Close it, then try again." /SD IDCANCEL IDRETRY retry
    Abort
  closed:
  Delete "$INSTDIR\pipkeeper.com"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Pipkeeper.lnk" "$INSTDIR\Pipkeeper.exe"

  WriteRegStr HKCU "Software\Classes\.pipkeeper" "" "Pipkeeper.Campaign"
  WriteRegStr HKCU "Software\Classes\Pipkeeper.Campaign" "" "Pipkeeper campaign"
  WriteRegStr HKCU "Software\Classes\Pipkeeper.Campaign\DefaultIcon" "" "$INSTDIR\Pipkeeper.exe,0"
  WriteRegStr HKCU "Software\Classes\Pipkeeper.Campaign\shell\open\command" "" '"$INSTDIR\Pipkeeper.exe" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Pipkeeper"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Pipkeeper.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Pipkeeper.lnk"
  DeleteRegKey HKCU "Software\Classes\.pipkeeper"
  DeleteRegKey HKCU "Software\Classes\Pipkeeper.Campaign"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellExplorer
SectionEnd
