/** Puts the stand-in where a system looks for Foundry: the `foundry` namespace, and the older global names. */

import { escapeHTML, unescapeHTML } from "../browser/html.js";
import { fragmentOf } from "../browser/nodes.js";
import { defineGlobals } from "../browser/window.js";
import { partial, withPlaceholders } from "../placeholder.js";
import { CONFIG, CORE_KEYS } from "./config.js";
import { CONST } from "./constants.js";
import * as listFields from "./data/list-fields.js";
import * as objectFields from "./data/object-fields.js";
import { DataField, DataModelValidationFailure } from "./data/field.js";
import { LightData } from "./data/light.js";
import * as modelFields from "./data/model-fields.js";
import { DataModel, TypeDataModel } from "./data/model.js";
import * as valueFields from "./data/value-fields.js";
import { Roll } from "./dice/roll.js";
import * as diceTerms from "./dice/dice.js";
import * as otherTerms from "./dice/terms.js";
import { configureDocuments, documentClasses, DOCUMENTS } from "./documents/classes.js";
import { Document } from "./documents/document.js";
import { ActiveEffectTypeDataModel } from "./documents/effect-14.js";
import * as documentFields from "./documents/fields.js";
import { WorldCollection } from "./documents/world.js";
import { canvas, configureGame, game, ui } from "./game.js";
import { Hooks } from "./hooks.js";
import { i18n, Localization } from "./i18n.js";
import { buildUuid, CompendiumCollection, fromUuid, fromUuidSync, parseUuid } from "./packs.js";
import { installPrimitives } from "./primitives.js";
import { release } from "./release.js";
import { createFontAwesomeIcon, TextEditor } from "./text-editor.js";
import { Collection } from "./utils/collection.js";
import { Color } from "./utils/color.js";
import * as helpers from "./utils/helpers.js";
import * as merging from "./utils/merge.js";
import * as objects from "./utils/objects.js";

/** @import { Data } from "./utils/objects.js" */

const terms = { ...diceTerms, ...otherTerms };

const UNBUILT = `
  $ jQuery HandlebarsHelpers PIXI ProseMirror showdown tinymce tinyMCE gsap io Application FormApplication
  DocumentSheet Dialog ActorSheet ItemSheet JournalSheet JournalPageSheet JournalTextPageSheet
  JournalTextTinyMCESheet ActiveEffectConfig AdventureImporter AdventureExporter CardsConfig CombatantConfig
  CombatTrackerConfig DocumentSheetConfig DocumentOwnershipConfig FolderConfig MacroConfig MeasuredTemplateConfig
  NoteConfig RollTableConfig SceneConfig SettingsConfig TileConfig TokenConfig UserConfig WallConfig
  AmbientLightConfig Sidebar SidebarTab SidebarDirectory DocumentDirectory ActorDirectory ItemDirectory
  JournalDirectory SceneDirectory MacroDirectory RollTableDirectory PlaylistDirectory CompendiumDirectory Compendium
  ChatLog ChatPopout ChatBubbles CombatTracker Settings Hotbar Pause PlayerList Notifications SceneControls
  SceneNavigation MainMenu BasePlaceableHUD TokenHUD TileHUD DrawingHUD HeadsUpDisplay ContextMenu DragDrop
  Draggable Tabs SearchFilter FilePicker FormDataExtended ImagePopout ImageHelper VideoHelper AudioHelper Sound
  FontConfig Tour TooltipManager KeyboardManager ClientKeybindings ClientSettings SortingHelpers ProseMirrorEditor
  HTMLSecret Game Module System World Canvas CanvasLayer InteractionLayer PlaceablesLayer TokenLayer TemplateLayer
  NotesLayer TilesLayer WallsLayer GridLayer ControlsLayer DrawingsLayer LightingLayer SoundsLayer PlaceableObject
  Token MeasuredTemplate Note Tile Wall Drawing AmbientLight AmbientSound Region Ruler Ray ControlIcon DoorControl
  PreciseText CanvasAnimation TextureLoader SquareGrid HexagonalGrid BaseGrid DetectionMode DetectionModeBasicSight
  DetectionModeInvisibility DetectionModeTremor VisionMode ClockwiseSweepPolygon PointSourcePolygon
  MouseInteractionManager AbstractBaseFilter AbstractBaseShader OutlineOverlayFilter GlowOverlayFilter
  ColorAdjustmentsSamplerShader AdaptiveLightingShader AdaptiveIlluminationShader AdaptiveColorationShader
  SpriteMesh MersenneTwister ClientDocumentMixin getTemplate loadTemplates renderTemplate loadTexture getTexture
  srcExists saveDataToFile readTextFromFile debouncedReload timeSince Semaphore TokenRing TokenRingConfig
  DynamicRingData SocketInterface ROUTE_PREFIX vtt`;

const COLLECTIONS =
  "Actors Items Journal Scenes Macros Messages ChatMessages RollTables CombatEncounters Users Folders";

/**
 * Installs the stand-in for one system.
 * @param {{manifest: Data, template: Data, packs: Data[], generation: number, baseClasses: string[]}} system
 * `baseClasses` are the names that its code extends. Foundry has hundreds of global classes, too many to list here.
 */
export function installFoundry(system) {
  Object.assign(release, { generation: system.generation, version: `${system.generation}.${release.build}` });
  installPrimitives();
  configureDocuments();
  configureDice();
  for (const key of Object.keys(CONFIG)) CORE_KEYS.add(key);
  const documents = documentClasses();
  const collections = worldCollections();
  const utils = utilities();
  withPlaceholders("", globalThis, UNBUILT);
  defineGlobals({ ...utils, ...documents, ...collections, ...terms, MathTerm: terms.FunctionTerm });
  defineGlobals({ CONFIG, CONST, Hooks, Localization, Roll, TextEditor, canvas, game, ui });
  defineGlobals({ _del: new merging.ForcedDeletion(), _replace: merging.ForcedReplacement.create });
  defineGlobals({ _loc: i18n.localize.bind(i18n), foundry: namespace(utils, documents, collections) });
  defineGlobals({ Handlebars: partial("Handlebars", { escapeExpression: escapeHTML, SafeString: String }) });
  withPlaceholders("", globalThis, system.baseClasses.filter((name) => !(name in globalThis)).join(" "));
  configureGame(system);
}

function configureDice() {
  const { Coin, DiceTerm, Die, FateDie, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm } = terms;
  const { PoolTerm, StringTerm } = terms;
  const built = {
    functions: {},
    rolls: [Roll],
    types: [Die, FateDie],
    terms: { c: Coin, d: Die, f: FateDie },
    termTypes: { DiceTerm, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm, StringTerm },
  };
  CONFIG.Dice = withPlaceholders("CONFIG.Dice.", built, "fulfillment parser randomUniform rollModes");
}

function worldCollections() {
  const named = Object.fromEntries(COLLECTIONS.split(" ").map((name) => [name, class extends WorldCollection {}]));
  return { ...named, CompendiumCollection, WorldCollection };
}

function utilities() {
  return {
    ...helpers,
    ...merging,
    ...objects,
    Collection,
    Color,
    escapeHTML,
    unescapeHTML,
    fromUuid,
    fromUuidSync,
    parseUuid,
    equals: objects.objectsEqual,
    objectEntries: Object.entries,
    objectKeys: Object.keys,
    objectValues: Object.values,
    iterateEntries: (/** @type {Data} */ object) => Object.entries(object).values(),
    iterateKeys: (/** @type {Data} */ object) => Object.keys(object).values(),
    iterateValues: (/** @type {Data} */ object) => Object.values(object).values(),
    buildUuid,
    throttle: helpers.debounce,
    getDocumentClass: (/** @type {string} */ name) => CONFIG[name]?.documentClass,
    parseHTML(/** @type {string} */ html) {
      const { children } = fragmentOf(html);
      return children.length > 1 ? children : children[0];
    },
  };
}

/** @param {Data} utils @param {Data} documents @param {Data} collections */
function namespace(utils, documents, collections) {
  const bases = Object.fromEntries(Object.entries(DOCUMENTS).map(([name, type]) => [`Base${name}`, type]));
  const fields = { DataField, ...valueFields, ...listFields, ...objectFields, ...modelFields, ...documentFields };
  const { EmbeddedCollection } = documentFields;
  return partialTree("foundry", {
    CONST,
    utils,
    abstract: { DataModel, TypeDataModel, Document, EmbeddedCollection },
    applications: { fields: { createFontAwesomeIcon }, instances: new Map(), ux: { TextEditor } },
    data: {
      ActiveEffectTypeDataModel,
      LightData,
      fields,
      operators: { ForcedDeletion: merging.ForcedDeletion, ForcedReplacement: merging.ForcedReplacement },
      validation: { DataModelValidationFailure },
      validators: { isValidId: helpers.isValidId },
    },
    dice: { Roll, terms },
    documents: { ...documents, ...bases, collections },
    helpers: { Hooks, Localization },
  });
}

/**
 * Makes a namespace, and each one inside it, answer with a placeholder for what it lacks.
 * @param {string} name @param {Data} members
 */
function partialTree(name, members) {
  for (const [key, member] of Object.entries(members)) {
    if (member !== CONST && objects.isPlainObject(member)) members[key] = partialTree(`${name}.${key}`, member);
  }
  return partial(name, members);
}
