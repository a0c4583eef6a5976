/** The base of actors, items and the rest: identity, flags, embedded documents and the order of preparation. */

import { fail } from "../../doubt.js";
import { withPlaceholders } from "../../placeholder.js";
import { CONFIG } from "../config.js";
import { CONST } from "../constants.js";
import { ObjectField } from "../data/object-fields.js";
import { classOf, DataModel, TypeDataModel } from "../data/model.js";
import { DocumentIdField, IntegerSortField, StringField } from "../data/value-fields.js";
import { buildUuid, packs } from "../packs.js";
import { createAnchor } from "../text-editor.js";
import { getDefiningClass } from "../utils/helpers.js";
import { getProperty } from "../utils/objects.js";
import { DocumentFlagsField, DocumentTypeField, templates, TypeDataField } from "./fields.js";

/** @import { Data } from "../utils/objects.js" */

/** While this is above 0, a new document is left for its parent or its maker to prepare. */
let postponed = 0;

/**
 * Runs some work in which new documents are not prepared.
 * @template T
 * @param {() => T} work
 */
export function withoutPreparing(work) {
  postponed++;
  try {
    return work();
  } finally {
    postponed--;
  }
}

export class Document extends DataModel {
  /** @type {Data} */
  static metadata = { name: "Document", collection: "documents", embedded: {}, hasTypeData: false };

  /** @returns {Data} */
  static defineSchema() {
    const common = {
      _id: new DocumentIdField(),
      name: new StringField({ required: true }),
      folder: new DocumentIdField({ readonly: false }),
      sort: new IntegerSortField(),
      ownership: new ObjectField({ initial: { default: 0 } }),
      flags: new DocumentFlagsField(),
      _stats: new ObjectField({ initial: { compendiumSource: null, duplicateSource: null, systemVersion: null } }),
    };
    if (!this.hasTypeData) return common;
    return { ...common, type: new DocumentTypeField(this, { initial: "base" }), system: new TypeDataField(this) };
  }

  static get documentName() {
    return this.metadata.name;
  }

  static get collectionName() {
    return this.metadata.collection;
  }

  static get hasTypeData() {
    return this.metadata.hasTypeData;
  }

  static get implementation() {
    return CONFIG[this.documentName]?.documentClass ?? this;
  }

  static get TYPES() {
    return Object.keys(templates[this.documentName] ?? {});
  }

  /** The fields that hold embedded documents. */
  static get hierarchy() {
    return Object.fromEntries(this.schema.entries().filter(([, field]) => classOf(field).hierarchical));
  }

  static get baseDocument() {
    return getDefiningClass(this, "metadata");
  }

  /** @param {string} name The name of a class of documents, or of their collection. */
  static getCollectionName(name) {
    return this.metadata.embedded[name] ?? (name in this.hierarchy ? name : null);
  }

  static *_initializationOrder() {
    const hierarchy = this.hierarchy;
    yield* this.schema.entries().filter(([name]) => !(name in hierarchy));
    yield* Object.entries(hierarchy);
  }

  /** @param {Data} [options] */
  _configure({ pack = null, parentCollection = null } = {}) {
    /** @type {Data} */
    const collections = {};
    for (const [name, field] of Object.entries(classOf(this).hierarchy)) {
      collections[name] = new (classOf(field).implementation)(name, this, this._source[name]);
      Object.defineProperty(this, name, { value: collections[name], writable: true, configurable: true });
    }
    const hidden = { pack: pack ?? this.parent?.pack ?? null, parentCollection, collections, apps: {} };
    for (const [name, value] of Object.entries(hidden)) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    }
  }

  /** @param {Data} [options] */
  _initialize(options) {
    withoutPreparing(() => super._initialize(options));
    // Packs' folders are not loaded.
    Object.assign(this, { folder: null });
    if (!postponed) this._safePrepareData();
  }

  get id() {
    return this._id;
  }

  get documentName() {
    return classOf(this).documentName;
  }

  get collectionName() {
    return classOf(this).collectionName;
  }

  get isEmbedded() {
    return this.parent instanceof Document;
  }

  get inCompendium() {
    return Boolean(this.pack);
  }

  get compendium() {
    return packs.get(this.pack) ?? null;
  }

  get collection() {
    return this.isEmbedded ? this.parent[this.parentCollection] : this.compendium;
  }

  /** @returns {string} */
  get uuid() {
    return buildUuid(this);
  }

  get link() {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }

  /** The stand-in's user is a player who may see every document, and owns none. */
  get isOwner() {
    return false;
  }

  get hasPlayerOwner() {
    return false;
  }

  get limited() {
    return false;
  }

  get visible() {
    return true;
  }

  get permission() {
    return this.getUserLevel();
  }

  getUserLevel() {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
  }

  /** @param {unknown} _user @param {string | number} level A level, or its name. */
  testUserPermission(_user, level, { exact = false } = {}) {
    const needed = typeof level === "string" ? CONST.DOCUMENT_OWNERSHIP_LEVELS[level] : level;
    return exact ? this.permission === needed : this.permission >= needed;
  }

  canUserModify() {
    return false;
  }

  /** @param {string} scope @param {string} key */
  getFlag(scope, key) {
    return getProperty(this.flags?.[scope], key);
  }

  /** @param {string} name */
  getEmbeddedCollection(name) {
    const collection = this.collections[classOf(this).getCollectionName(name)];
    if (!collection) throw new Error(`A ${this.documentName} holds no ${name}`);
    return collection;
  }

  /** @param {string} name @param {string} id @param {Data} [options] */
  getEmbeddedDocument(name, id, options) {
    return this.getEmbeddedCollection(name).get(id, options);
  }

  /** @param {Data} [changes] @param {Data} [context] */
  clone(changes = {}, { keepId = false, ...context } = {}) {
    return super.clone(keepId ? changes : { ...changes, _id: null }, { pack: this.pack, ...context });
  }

  /** @param {Data} [options] */
  toAnchor({ name = this.name, ...options } = {}) {
    return createAnchor({ ...options, name, classes: ["content-link"], dataset: { uuid: this.uuid } });
  }

  _safePrepareData() {
    try {
      this.prepareData();
    } catch (error) {
      fail(error);
    }
  }

  prepareData() {
    const model = this.system instanceof TypeDataModel ? this.system : null;
    model?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    model?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData() {}

  prepareEmbeddedDocuments() {
    for (const collection of Object.values(this.collections)) {
      for (const document of collection) document._safePrepareData();
    }
  }

  prepareDerivedData() {}

  render() {}

  /** @param {string} [path] @returns {Generator<[string, Document]>} */
  *traverseEmbeddedDocuments(path) {
    for (const [name, collection] of Object.entries(this.collections)) {
      const inner = path ? `${path}.${name}` : name;
      for (const document of collection) {
        yield [inner, document];
        yield* document.traverseEmbeddedDocuments(inner);
      }
    }
  }
}

withPlaceholders(
  "Document.",
  Document.prototype,
  `createEmbeddedDocuments delete deleteEmbeddedDocuments getRelativeUUID setFlag sheet toCompendium
  toDragData toEmbed unsetFlag update updateEmbeddedDocuments
  deleteDialog exportToJSON migrateSystemData sortRelative _createDocumentLink`,
);
withPlaceholders(
  "Document.",
  Document,
  `canUserCreate create createDialog createDocuments database defaultName deleteDocuments fromDropData get
  updateDocuments`,
);
