"""Which protocol message does what. No handler waits for the worker."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from reqlint import __version__
from reqlint.errors import ReqlintError
from reqlint.model import Requirement
from reqlint_server import actions, navigation
from reqlint_server.cursor import File
from reqlint_server.hover import Markdown, PlainText, hover
from reqlint_server.parent import exit_with
from reqlint_server.session import Session
from reqlint_server.sources import Source

# Polling notices the rest, such as a folder that is renamed.
WATCHED = ("**/*.{md,markdown,mdx,yml,yaml,sdoc,rst,toml}", "**/.gitignore")

AtCursor = types.HoverParams | types.DefinitionParams | types.ReferenceParams


class Server(LanguageServer):
    session: Session
    was_shut_down = False

    def __init__(self) -> None:
        # pygls misplaces an incremental change after a form feed or U+2028.
        super().__init__("reqlint", __version__, types.TextDocumentSyncKind.Full)

    def at_cursor(self, params: AtCursor) -> tuple[File, Requirement] | None:
        file = self.session.file(params.text_document.uri)
        requirement = file.requirement_at(params.position) if file else None
        return (file, requirement) if file and requirement else None


server = Server()


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    exit_with(params.process_id)
    server.session = Session(server, params.initialization_options)


@server.feature(types.INITIALIZED)
def initialized(_: types.InitializedParams) -> None:
    folders = [folder.uri for folder in server.workspace.folders.values()]
    server.session.start(folders or [server.workspace.root_uri or ""])
    if server.session.capability("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(pattern) for pattern in WATCHED]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def shutdown(_: None) -> None:
    server.was_shut_down = True
    server.session.stop()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    server.session.set_buffer(
        opened.uri, Source(opened.uri, opened.text, opened.version), scan=True
    )


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    uri, version = params.text_document.uri, params.text_document.version
    text = server.workspace.get_text_document(uri).source
    server.session.set_buffer(uri, Source(uri, text, version), scan=False)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.session.set_buffer(params.text_document.uri, None, scan=True)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def did_save(_: types.DidSaveTextDocumentParams) -> None:
    server.session.look_at_disk(retry=True)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_files(_: types.DidChangeWatchedFilesParams) -> None:
    server.session.look_at_disk()


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
    event = params.event
    server.session.change_folders(
        [folder.uri for folder in event.added], [folder.uri for folder in event.removed]
    )


@server.feature(types.TEXT_DOCUMENT_HOVER)
def on_hover(params: types.HoverParams) -> types.Hover | None:
    formats = server.session.capability("text_document.hover.content_format") or ()
    style = Markdown() if types.MarkupKind.Markdown in formats else PlainText()
    found = server.at_cursor(params)
    return hover(*found, style) if found else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location]:
    if not (found := server.at_cursor(params)):
        return []
    file, requirement = found
    return list(map(file.location, navigation.partners(file, requirement)))


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    if not (found := server.at_cursor(params)):
        return []
    file, requirement = found
    related = navigation.related(file, requirement, params.context.include_declaration)
    return list(map(file.location, related))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolOptions("Requirements"))
def document_symbols(params: types.DocumentSymbolParams) -> list[types.SymbolInformation]:
    file = server.session.file(params.text_document.uri)
    return navigation.document_symbols(file) if file else []


@server.feature(types.WORKSPACE_SYMBOL)
def workspace_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    session = server.session
    return navigation.workspace_symbols(params.query, session.snapshots, session.codec)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    file = server.session.file(params.text_document.uri)
    kinds = params.context.only or [types.CodeActionKind.QuickFix]
    is_wanted = types.CodeActionKind.QuickFix in kinds
    return list(actions.code_actions(file, params.range)) if file and is_wanted else []


@server.command(actions.OPEN_PARTNER)
def open_partner(location: types.Location) -> None:
    start = location.range.start
    if server.session.capability("window.show_document.support"):
        cursor = types.Range(start, start)
        server.window_show_document(
            types.ShowDocumentParams(location.uri, take_focus=True, selection=cursor)
        )
    else:
        advice = "this editor cannot be asked to open a file; use Go to Definition"
        server.session.tell(advice, types.MessageType.Info)


@server.command(actions.ACCEPT_PAIR)
def accept_pair(uri: str, fingerprint: str, *reason: str) -> None:
    session = server.session
    why = str(reason[0]) if reason else actions.DEFAULT_REASON
    try:
        session.tell(
            actions.accept_pair(session.file(uri), fingerprint, why), types.MessageType.Info
        )
    except ReqlintError as error:
        session.tell(str(error))
    session.look_at_disk()
