/** The fields that tie a document to its type's model and to the documents inside it. */

import { CONFIG } from "../config.js";
import { ArrayField } from "../data/list-fields.js";
import { ObjectField } from "../data/object-fields.js";
import { StringField } from "../data/value-fields.js";
import { Collection } from "../utils/collection.js";
import { randomID } from "../utils/helpers.js";
import { mergeObject } from "../utils/merge.js";
import { deepClone, isPlainObject } from "../utils/objects.js";

/** @import { Data } from "../utils/objects.js" */

/**
 * `game.model`: for each class of document, its types with their data from template.json.
 * @type {Record<string, Record<string, Data>>}
 */
export const templates = {};

export class DocumentTypeField extends StringField {
  /** @param {any} _documentClass @param {Data} [options] */
  constructor(_documentClass, options) {
    super({ required: true, blank: false, ...options });
  }
}

export class DocumentFlagsField extends ObjectField {}

export class DocumentOwnershipField extends ObjectField {}

export class DocumentStatsField extends ObjectField {}

/** A document's `system`: an instance of the model of its type or, without one, data filled in from template.json. */
export class TypeDataField extends ObjectField {
  static recursive = true;

  /** @param {any} documentClass @param {Data} [options] */
  constructor(documentClass, options) {
    super(options);
    this.document = documentClass;
  }

  get documentName() {
    return this.document.documentName;
  }

  /** @param {string} type */
  getModelForType(type) {
    return CONFIG[this.documentName].dataModels?.[type] ?? null;
  }

  /** @param {Data} [source] */
  getInitialValue(source) {
    return this._cleanType({}, { source });
  }

  /** @param {Data} data @param {Data} [options] */
  _cleanType(data, options = {}) {
    const type = options.source?.type;
    const model = this.getModelForType(type);
    if (model) return model.cleanData(data, { ...options, source: data });
    const template = templates[this.documentName]?.[type];
    return template && !options.partial ? mergeObject(deepClone(template), data) : data;
  }

  /** @param {Data} data @param {any} document @param {Data} [options] */
  initialize(data, document, options) {
    const model = this.getModelForType(document._source.type);
    return model ? new model(data, { ...options, parent: document }) : deepClone(data);
  }

  /** @param {any} value */
  toObject(value) {
    return value?.toObject?.(false) ?? deepClone(value);
  }

  /** @param {Data} source @param {Data} data */
  migrateSource(source, data) {
    this.getModelForType(source.type)?.migrateDataSafe(data);
  }
}

/** The documents of one class inside another document. */
export class EmbeddedCollection extends Collection {
  invalidDocumentIds = new Set();

  /** @param {string} name @param {any} parent */
  constructor(name, parent) {
    super();
    this.name = name;
    this.model = parent;
  }

  get _source() {
    return this.model._source[this.name];
  }

  get documentClass() {
    return this.model.schema.get(this.name).model.implementation;
  }

  get documentName() {
    return this.documentClass.documentName;
  }

  get documentsByType() {
    const types = Object.fromEntries(this.documentClass.TYPES.map((/** @type {string} */ type) => [type, []]));
    for (const document of this) (types[document.type] ??= []).push(document);
    return types;
  }

  /** @param {Data} [options] */
  initialize(options) {
    this.clear();
    for (const data of this._source) {
      data._id ||= randomID();
      const context = { ...options, parent: this.model, parentCollection: this.name, pack: this.model.pack };
      this.set(data._id, new this.documentClass(data, context));
    }
  }

  toObject(source = true) {
    return this.map((document) => document.toObject(source));
  }
}

/** Each document in the list migrates, cleans and checks its own data when it is made. */
export class EmbeddedCollectionField extends ArrayField {
  static hierarchical = true;

  static get implementation() {
    return EmbeddedCollection;
  }

  get model() {
    return this.element;
  }

  /** @param {any[]} list */
  _cleanType(list) {
    return list.map((each) => each?.toObject?.() ?? each).filter(isPlainObject);
  }

  _validateType() {
    return undefined;
  }

  migrateSource() {}

  /** @param {unknown} _list @param {any} document @param {Data} [options] */
  initialize(_list, document, options) {
    const collection = document.collections[this.name];
    collection.initialize(options);
    return collection;
  }

  /** @param {EmbeddedCollection} collection */
  toObject(collection) {
    return collection.toObject(false);
  }

  /** @param {string[]} path */
  _getField(path) {
    return path.length ? undefined : this;
  }
}
