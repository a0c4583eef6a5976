/** The version of Foundry that the stand-in acts as. It is set once, from the system's manifest. */
export const release = { generation: 13, build: 999, version: "13.999" };
