export { allEnded } from './all-ended.ts';
export * from './credentials/index.ts';
export { type Environment, type Folders, findFolders, homeFolder, userPath } from './folders.ts';
export { imageType } from './image-type.ts';
export { type InTurn, oneAtATime } from './in-turn.ts';
export { firstRounded, replaceNumbers } from './json-numbers.ts';
export { filledLines } from './lines.ts';
export { estimateTokens } from './model/cost/estimate.ts';
export { contextWindowOf, requirePrices } from './model/cost/price.ts';
export { bodyBytes, exchange, type Outgoing } from './model/http/send.ts';
export { singleUseCarrier } from './model/http/single-use.ts';
export * from './model/index.ts';
export { asFields, asList, asText, type Fields, isFields, jsonOrNothing } from './model/json.ts';
export * from './model/messages.ts';
export * from './model/model.ts';
export { nearest, unknownName } from './nearest.ts';
export { DEEPEST_DATA, nestsDeeper } from './nesting.ts';
export { holdsSecret, maskSecrets } from './profiles/mask.ts';
export { inertKeys, isBalancer, PROFILES, respelt, settingsOf, toolLimitOf } from './profiles/profiles.ts';
export { asMember, boundProfile, resolveEntry, resolveProfile, smallestLimit } from './profiles/resolve.ts';
export type * from './profiles/resolved.ts';
export {
  type BalancerProfile,
  type ModelProfile,
  POLICIES,
  type Profile,
  type ProfileSettings,
  RESERVED_KEYS,
} from './profiles/schemas.ts';
export { costLimit, countLimit, ENDPOINT_KEYS, KEY_SOURCES, PRICE_KEYS, toolList } from './profiles/setting-keys.ts';
export { storeAtCommit } from './project/commit.ts';
export { isSwayed, trustedProgram } from './project/programs.ts';
export { isInside, projectFolders, projectRoot, readProjectFile } from './project/project.ts';
export { isTrusted, readTrust, setTrust, trustJudge } from './project/trust.ts';
export { remembered } from './remembered.ts';
export { fileReplacer } from './replace-file.ts';
export { compileAll } from './schema/compile.ts';
export { pointerKeys, type Validator, type Violation, violation } from './schema/validator.ts';
export {
  grantedMode,
  type Permissions,
  type Services,
  type SettingsInForce,
  settingsInForce,
} from './settings/in-force.ts';
export { readProjectSettings } from './settings/project-settings.ts';
export type { Foreground, Settings } from './settings/schemas.ts';
export { MODES, type Mode, narrowestMode } from './settings/schemas.ts';
export type { LanguageServer, McpServer, SearchBackend } from './settings/service-keys.ts';
export { changeUserSettings, modelProfilesOf, readUserSettings } from './settings/settings.ts';
export * from './settings/typed-value.ts';
export { shortened } from './shortened.ts';
export * from './store/collection.ts';
export type { Shape } from './store/document.ts';
export { BrokenFileError, DOCUMENT_LIMIT, parseJson, shapeOf, toJson } from './store/document.ts';
export { type Layer, listFolder, type Scope, userLayer } from './store/layer.ts';
export { type Release, tryLock, withLock, withStoreLock } from './store/lock.ts';
export { refusingMisspellings } from './store/misspelling.ts';
export { checkNewName, LABEL, refusePath, sameName, sortedByName } from './store/names.ts';
export { readRunFile, readStored } from './store/read.ts';
export { listedOnce, openStore, type Store, storeAt } from './store/store.ts';
export { isSettled, whileUnchanged } from './store/unchanged.ts';
export { cannotWrite, PRIVATE_FILE, PRIVATE_FOLDER, tryWriting, writeStored } from './store/write.ts';
export { parseYaml } from './store/yaml.ts';
export { makeTempFolder, tempObstacle } from './temp-folder.ts';
export { decodeText, MIB, readBytes, readText, tooLarge } from './text-file.ts';
export { timerMs } from './timer.ts';
export * from './tool-limits.ts';
export * from './tool-names.ts';
export { errorCode, errorMessage, forTheUser, UsageError } from './usage-error.ts';
export { wayFrom } from './way.ts';
export { withinTime } from './within-time.ts';
export { without, withoutUndefined } from './without.ts';
