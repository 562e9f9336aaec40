import { duplicateDescription } from './across/duplicate-description.ts';
import { duplicateName } from './across/duplicate-name.ts';
import { replacesBuiltIn } from './across/replaces-built-in.ts';
import { shadowedAgent } from './across/shadowed-agent.ts';
import { unreadFile } from './across/unread-file.ts';
import { brokenLink } from './body/broken-link.ts';
import { descriptionWithoutTrigger } from './body/description-without-trigger.ts';
import { emptyPrompt } from './body/empty-prompt.ts';
import { hiddenCharacters } from './body/hidden-characters.ts';
import { impossibleWork } from './body/impossible-work.ts';
import { promptUsesMissingTool } from './body/prompt-uses-missing-tool.ts';
import { readOnlyCanWrite } from './body/read-only-can-write.ts';
import { strandedFields } from './body/stranded-fields.ts';
import { unexpandedImport } from './body/unexpanded-import.ts';
import { descriptionBudget } from './budget/description-budget.ts';
import { memoryTooLong } from './budget/memory-too-long.ts';
import { missingMaxTurns } from './budget/missing-max-turns.ts';
import { missingModel } from './budget/missing-model.ts';
import { unloadedMemory } from './budget/unloaded-memory.ts';
import { agentWithoutFork } from './callers/agent-without-fork.ts';
import { callUnknownAgent } from './callers/call-unknown-agent.ts';
import { calledByFileName } from './callers/called-by-file-name.ts';
import { forkUnknownAgent } from './callers/fork-unknown-agent.ts';
import { unreadableCaller } from './callers/unreadable-caller.ts';
import { invalidAgentsFlag } from './fields/invalid-agents-flag.ts';
import { invalidModel } from './fields/invalid-model.ts';
import { invalidName } from './fields/invalid-name.ts';
import { invalidValue } from './fields/invalid-value.ts';
import { misspeltKey } from './fields/misspelt-key.ts';
import { nameMatchesFile } from './fields/name-matches-file.ts';
import { nameStyle } from './fields/name-style.ts';
import { newerField } from './fields/newer-field.ts';
import { requiredField } from './fields/required-field.ts';
import { retiredModel } from './fields/retired-model.ts';
import { unknownKey } from './fields/unknown-key.ts';
import { unknownModel } from './fields/unknown-model.ts';
import { duplicateKey } from './header/duplicate-key.ts';
import { headerCutShort } from './header/header-cut-short.ts';
import { invalidYaml } from './header/invalid-yaml.ts';
import { misplacedHeader } from './header/misplaced-header.ts';
import { missingHeader } from './header/missing-header.ts';
import { repairChangesValue } from './header/repair-changes-value.ts';
import { repairedYaml } from './header/repaired-yaml.ts';
import { truncatedValue } from './header/truncated-value.ts';
import { unclosedHeader } from './header/unclosed-header.ts';
import { unreadableFile } from './header/unreadable-file.ts';
import { unusedSuppression } from './header/unused-suppression.ts';
import { wrongEncoding } from './header/wrong-encoding.ts';
import { absentPlugin } from './plugins/absent-plugin.ts';
import { marketplaceEntry } from './plugins/marketplace-entry.ts';
import { pluginIgnoredField } from './plugins/plugin-ignored-field.ts';
import { pluginManifestEntry } from './plugins/plugin-manifest-entry.ts';
import { pluginRootPath } from './plugins/plugin-root-path.ts';
import { pluginStrayMarkdown } from './plugins/plugin-stray-markdown.ts';
import { pluginUnlistedAgent } from './plugins/plugin-unlisted-agent.ts';
import { stalePluginCopy } from './plugins/stale-plugin-copy.ts';
import { unloadedPlugin } from './plugins/unloaded-plugin.ts';
import { policyMaxTurns } from './policy/policy-max-turns.ts';
import { policyModel } from './policy/policy-model.ts';
import { policyPermissionMode } from './policy/policy-permission-mode.ts';
import { policyTools } from './policy/policy-tools.ts';
import { unusedOverride } from './policy/unused-override.ts';
import { foreignAgent } from './readers/foreign-agent.ts';
import { readerGainsAccess } from './readers/reader-gains-access.ts';
import { readerLosesAccess } from './readers/reader-loses-access.ts';
import { readerRejectsAgent } from './readers/reader-rejects-agent.ts';
import { readerReplacesAgent } from './readers/reader-replaces-agent.ts';
import { hookMatcher } from './references/hook-matcher.ts';
import { invalidContextFile } from './references/invalid-context-file.ts';
import { invalidHook } from './references/invalid-hook.ts';
import { invalidMcpServer } from './references/invalid-mcp-server.ts';
import { literalSecret } from './references/literal-secret.ts';
import { missingHookScript } from './references/missing-hook-script.ts';
import { relativeHookScript } from './references/relative-hook-script.ts';
import { settingsAllowedTools } from './references/settings-allowed-tools.ts';
import { settingsUnknownAgent } from './references/settings-unknown-agent.ts';
import { skillNotPreloadable } from './references/skill-not-preloadable.ts';
import { unexpandedVariable } from './references/unexpanded-variable.ts';
import { unknownHookEvent } from './references/unknown-hook-event.ts';
import { unknownSkill } from './references/unknown-skill.ts';
import { unrunnableHookScript } from './references/unrunnable-hook-script.ts';
import { worktreeHook } from './references/worktree-hook.ts';
import type { Rule } from './rule.ts';
import { deniedAgent } from './settings/denied-agent.ts';
import { ignoredDefaultMode } from './settings/ignored-default-mode.ts';
import { ineffectiveEffort } from './settings/ineffective-effort.ts';
import { ineffectivePermissionRule } from './settings/ineffective-permission-rule.ts';
import { overriddenPermissionMode } from './settings/overridden-permission-mode.ts';
import { voidedBySettings } from './settings/voided-by-settings.ts';
import { bypassPermissions } from './tools/bypass-permissions.ts';
import { emptyTools } from './tools/empty-tools.ts';
import { foregroundOnlyTool } from './tools/foreground-only-tool.ts';
import { ineffectiveDenial } from './tools/ineffective-denial.ts';
import { ineffectiveSpecifier } from './tools/ineffective-specifier.ts';
import { invalidMcpTool } from './tools/invalid-mcp-tool.ts';
import { listedAndDenied } from './tools/listed-and-denied.ts';
import { mainOnlyTool } from './tools/main-only-tool.ts';
import { memoryGrantsWrite } from './tools/memory-grants-write.ts';
import { misspeltTool } from './tools/misspelt-tool.ts';
import { noUsableTools } from './tools/no-usable-tools.ts';
import { renamedTool } from './tools/renamed-tool.ts';
import { retiredTool } from './tools/retired-tool.ts';
import { unknownAgent } from './tools/unknown-agent.ts';
import { unknownMcpServer } from './tools/unknown-mcp-server.ts';
import { unknownTool } from './tools/unknown-tool.ts';
import { wildcardAmongTools } from './tools/wildcard-among-tools.ts';

export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  Header: [
    duplicateKey,
    headerCutShort,
    invalidYaml,
    misplacedHeader,
    missingHeader,
    repairChangesValue,
    repairedYaml,
    truncatedValue,
    unclosedHeader,
    unreadableFile,
    unusedSuppression,
    wrongEncoding,
  ],
  Fields: [
    invalidAgentsFlag,
    invalidModel,
    invalidName,
    invalidValue,
    misspeltKey,
    nameMatchesFile,
    nameStyle,
    newerField,
    requiredField,
    retiredModel,
    unknownKey,
    unknownModel,
  ],
  Tools: [
    bypassPermissions,
    emptyTools,
    foregroundOnlyTool,
    ineffectiveDenial,
    ineffectiveSpecifier,
    invalidMcpTool,
    listedAndDenied,
    mainOnlyTool,
    memoryGrantsWrite,
    misspeltTool,
    noUsableTools,
    renamedTool,
    retiredTool,
    unknownAgent,
    unknownMcpServer,
    unknownTool,
    wildcardAmongTools,
  ],
  Budget: [descriptionBudget, memoryTooLong, missingMaxTurns, missingModel, unloadedMemory],
  Plugins: [
    absentPlugin,
    marketplaceEntry,
    pluginIgnoredField,
    pluginManifestEntry,
    pluginRootPath,
    pluginStrayMarkdown,
    pluginUnlistedAgent,
    stalePluginCopy,
    unloadedPlugin,
  ],
  'Across files': [duplicateDescription, duplicateName, replacesBuiltIn, shadowedAgent, unreadFile],
  Settings: [
    deniedAgent,
    ignoredDefaultMode,
    ineffectiveEffort,
    ineffectivePermissionRule,
    overriddenPermissionMode,
    voidedBySettings,
  ],
  References: [
    hookMatcher,
    invalidContextFile,
    invalidHook,
    invalidMcpServer,
    literalSecret,
    missingHookScript,
    relativeHookScript,
    settingsAllowedTools,
    settingsUnknownAgent,
    skillNotPreloadable,
    unexpandedVariable,
    unknownHookEvent,
    unknownSkill,
    unrunnableHookScript,
    worktreeHook,
  ],
  Callers: [agentWithoutFork, callUnknownAgent, calledByFileName, forkUnknownAgent, unreadableCaller],
  Prompt: [
    brokenLink,
    descriptionWithoutTrigger,
    emptyPrompt,
    hiddenCharacters,
    impossibleWork,
    promptUsesMissingTool,
    readOnlyCanWrite,
    strandedFields,
    unexpandedImport,
  ],
  'Other programs': [foreignAgent, readerGainsAccess, readerLosesAccess, readerRejectsAgent, readerReplacesAgent],
  Policy: [policyMaxTurns, policyModel, policyPermissionMode, policyTools, unusedOverride],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();

export const RULES_BY_ID: ReadonlyMap<string, Rule> = new Map(RULES.map((rule) => [rule.id, rule]));
