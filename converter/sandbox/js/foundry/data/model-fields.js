/** Fields that hold a model, or one of several schemas. */

import { isPlainObject } from "../utils/objects.js";
import { ObjectField, SchemaField } from "./object-fields.js";
import { DataField, nextKey } from "./field.js";
import { DocumentIdField, StringField } from "./value-fields.js";

/** @import { Data } from "../utils/objects.js" */

export class EmbeddedDataField extends SchemaField {
  /** @param {any} model @param {Data} [options] @param {Data} [context] */
  constructor(model, options, context) {
    super(model.defineSchema(), options, context);
    this.model = model;
  }

  /** @param {Data} data @param {Data} [options] */
  _cleanType(data, options) {
    return super._cleanType(data, { ...options, source: data });
  }

  /** @param {any} data @param {any} model @param {Data} [options] */
  initialize(data, model, options) {
    return data && new (this.model.implementation ?? this.model)(data, { ...options, parent: model });
  }

  /** @param {any} value */
  toObject(value) {
    return value?.toObject?.(false) ?? value;
  }

  /** @param {Data} _source @param {unknown} data */
  migrateSource(_source, data) {
    if (isPlainObject(data)) this.model.migrateDataSafe(data);
  }
}

export class EmbeddedDocumentField extends EmbeddedDataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true, initial: null };
  }
}

/** Holds one of several schemas, chosen by the value's `type`. */
export class TypedSchemaField extends DataField {
  static recursive = true;

  /** @param {Data} types @param {Data} [options] @param {Data} [context] */
  constructor(types, options, context) {
    super(options, context);
    /** @type {Record<string, SchemaField>} */
    this.types = {};
    for (const [type, definition] of Object.entries(types)) {
      const field = schemaOf(definition);
      if (!field.has("type")) field.extendFields({ type: new StringField({ required: true, initial: type }) });
      this.types[type] = Object.assign(field, { parent: this, name: field.name ?? type });
    }
  }

  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  /** @param {any} value */
  _cast(value) {
    return ObjectField.prototype._cast(value);
  }

  /** @param {Data} data @param {Data} [options] */
  _cleanType(data, options) {
    return this.types[data.type]?.clean(data, options) ?? data;
  }

  /** @param {Data} data @param {Data} [options] */
  _validateType(data, options) {
    if (!this.types[data.type]) throw new Error(`must have one of the types ${Object.keys(this.types).join(", ")}`);
    return this.types[data.type].validate(data, options);
  }

  /** @param {any} data @param {any} model @param {Data} [options] */
  initialize(data, model, options) {
    return this.types[data?.type]?.initialize(data, model, options) ?? data;
  }

  /** @param {any} value */
  toObject(value) {
    return this.types[value?.type]?.toObject(value) ?? value;
  }

  /** @param {Data} source @param {any} data */
  migrateSource(source, data) {
    this.types[data?.type]?.migrateSource(source, data);
  }

  /** @param {string[]} path @param {Data} [options] @returns {DataField | undefined} */
  _getField(path, options) {
    return path.length ? this.types[nextKey(path)]?._getField(path, options) : this;
  }
}

/** The id of a document of the world. The stand-in's world is empty. */
export class ForeignDocumentField extends DocumentIdField {
  /** @param {any} model @param {Data} [options] @param {Data} [context] */
  constructor(model, options, context) {
    super(options, context);
    this.model = model;
  }

  static get _defaults() {
    return { ...super._defaults, readonly: false, idOnly: false };
  }

  /** @param {unknown} id */
  initialize(id) {
    return this.idOnly ? id : () => null;
  }

  /** @param {any} value */
  toObject(value) {
    return value?._id ?? value;
  }
}

export class DocumentAuthorField extends ForeignDocumentField {}

/** @param {any} definition A schema, a model, or the fields of a schema. */
function schemaOf(definition) {
  if (definition instanceof SchemaField) return definition;
  return typeof definition === "function" ? new EmbeddedDataField(definition) : new SchemaField(definition);
}
