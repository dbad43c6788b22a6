declare module "*.css";

declare const CONTENTS: import("./bridge").Contents;
