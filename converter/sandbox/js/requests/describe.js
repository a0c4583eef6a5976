/** Describes what a started system has registered: its types and their fields, tables, conditions and enrichers. */

import { watch } from "../doubt.js";
import { CONFIG } from "../foundry/config.js";
import { ArrayField } from "../foundry/data/list-fields.js";
import { ObjectField, SchemaField } from "../foundry/data/object-fields.js";
import { DataField } from "../foundry/data/field.js";
import { classOf } from "../foundry/data/model.js";
import { TypedSchemaField } from "../foundry/data/model-fields.js";
import * as values from "../foundry/data/value-fields.js";
import { getParentClasses } from "../foundry/utils/helpers.js";
import { mapValues } from "../map-values.js";
import { configTables, labelOf } from "./tables.js";
import { plainCopy } from "./snapshot.js";

/** @import { Data } from "../foundry/utils/objects.js" */

const CLASSES = ["Actor", "Item", "ActiveEffect", "JournalEntryPage"];

/** A schema may hold itself. */
const DEEPEST = 12;

/**
 * The kind of each class of field, as the game profile names them. A class comes before the one that it extends.
 * @type {[any, string][]}
 */
const KINDS = [
  [values.NumberField, "number"],
  [values.BooleanField, "boolean"],
  [values.HTMLField, "html"],
  [values.FilePathField, "file"],
  [values.DocumentUUIDField, "uuid"],
  [values.DocumentIdField, "id"],
  [values.StringField, "text"],
  [ArrayField, "list"],
  [SchemaField, "object"],
  [TypedSchemaField, "object"],
];

export function describe() {
  return {
    types: CLASSES.flatMap(typesOf),
    tables: configTables(),
    conditions: conditions(),
    enrichers: CONFIG.TextEditor.enrichers.map((/** @type {Data} */ { pattern, id = "" }) => {
      const { source, flags } = new RegExp(pattern);
      return { source, flags, id: String(id) };
    }),
  };
}

/** @param {string} kind */
function typesOf(kind) {
  const { dataModels, documentClass, typeLabels } = CONFIG[kind];
  const types = documentClass.TYPES.filter((/** @type {string} */ type) => type !== "base" || dataModels.base);
  return types.map((/** @type {string} */ type) => {
    const model = dataModels[type];
    const schema = model ? watch(() => describeField(model.schema, 0)) : { doubt: null };
    return { kind, type, label: labelOf(typeLabels?.[type]) ?? "", schema };
  });
}

/** Gives the label of each status. Those that Foundry brings have no label in the system's language file. */
function conditions() {
  const statuses = Object.values(CONFIG.statusEffects).filter((status) => typeof status?.id === "string");
  return Object.fromEntries(statuses.map((status) => [status.id, labelOf(status.name ?? status.label) ?? ""]));
}

/**
 * @param {any} field @param {number} depth
 * @returns {Data}
 */
function describeField(field, depth) {
  if (depth > DEEPEST) return { kind: "any" };
  const describeAll = (/** @type {Data} */ fields) => mapValues(fields, (inner) => describeField(inner, depth + 1));
  const kind = kindOf(field);
  const description = {
    kind,
    label: labelOf(field.label) ?? "",
    private: Boolean(field.gmOnly),
    derived: field.persisted === false,
  };
  if (field instanceof SchemaField) {
    return { ...description, closed: !field.isIncomplete, fields: describeAll(field.fields) };
  }
  if (field instanceof TypedSchemaField) return { ...description, variants: describeAll(field.types) };
  if (elementOf(field)) return { ...description, fields: describeAll({ "*": elementOf(field) }) };
  const initial = watch(() => plainCopy(field.getInitialValue({})));
  return { ...description, ...choicesOf(field), ...rangeOf(field), default: initial.doubt ? null : initial.value };
}

/**
 * Gives the field of each member of a list, or of an object with free keys. Before Foundry had a field for such
 * objects, systems wrote their own, and called the member's field `model`.
 * @param {any} field
 */
function elementOf(field) {
  return [field.element, field.model].find((member) => member instanceof DataField);
}

/** @param {any} field */
function kindOf(field) {
  if (field instanceof ObjectField && elementOf(field)) return "object";
  const kind = KINDS.find(([type]) => field instanceof type)?.[1] ?? "any";
  // Foundry has no field for a roll formula, so each system defines its own.
  const classes = [classOf(field), ...getParentClasses(classOf(field))];
  return kind === "text" && classes.some(({ name }) => /formula/i.test(name)) ? "formula" : kind;
}

/** @param {any} field */
function choicesOf(field) {
  const { value: choices, doubt } = watch(() => field._choices());
  if (!choices || doubt) return {};
  const labelled = [...choices].map(([value, entry]) => [value, labelOf(entry) ?? value]);
  return { choices: Object.fromEntries(labelled) };
}

/** @param {any} field */
function rangeOf(field) {
  if (!(field instanceof values.NumberField)) return {};
  return { minimum: plainCopy(field.min), maximum: plainCopy(field.max) };
}
