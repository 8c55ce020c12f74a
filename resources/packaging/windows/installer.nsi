; The installer. It installs for the current user alone, so it needs no administrator.
; package.sh defines VERSION, BUILD and OUTPUT.
Target amd64-unicode
!include MUI2.nsh

Name Espalier
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Espalier"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!define WINDOW "$INSTDIR\bin\espalier-window.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Espalier"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!define MUI_ICON espalier.ico
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

LangString project ${LANG_ENGLISH} "Espalier project"
LangString project ${LANG_GERMAN} "Espalier-Projekt"
LangString lesson ${LANG_ENGLISH} "Espalier lesson"
LangString lesson ${LANG_GERMAN} "Espalier-Lektion"

!macro AddFileType EXTENSION TITLE
  WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "Espalier.${EXTENSION}"
  WriteRegStr HKCU "${CLASSES}\Espalier.${EXTENSION}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\Espalier.${EXTENSION}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Espalier.${EXTENSION}\shell\open\command" "" '"${WINDOW}" "%1"'
!macroend

; Another program may have taken the extension since, and then keeps it.
!macro RemoveFileType EXTENSION
  DeleteRegKey HKCU "${CLASSES}\Espalier.${EXTENSION}"
  ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
  StrCmp $0 "Espalier.${EXTENSION}" 0 +2
  DeleteRegKey HKCU "${CLASSES}\.${EXTENSION}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${BUILD}/Espalier/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; A shortcut starts in the folder that was last given to SetOutPath.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Espalier.lnk" "${WINDOW}"
  CreateShortcut "$SMPROGRAMS\Espalier Terminal.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR\bin;%PATH%" & espalier --help' "${WINDOW}"
  !insertmacro AddFileType espalier "$(project)"
  !insertmacro AddFileType lesson "$(lesson)"
  !insertmacro TellExplorer

  WriteRegStr HKCU "${UNINSTALL}" DisplayName Espalier
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
  !include "${BUILD}/uninstall.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Espalier.lnk"
  Delete "$SMPROGRAMS\Espalier Terminal.lnk"
  !insertmacro RemoveFileType espalier
  !insertmacro RemoveFileType lesson
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
