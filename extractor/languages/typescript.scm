; inherits ecmascript
(decorator) @decoration

; Parts
(required_parameter pattern: [(identifier) (this)] @parameter.name)
(required_parameter pattern: (rest_pattern "..." @parameter.rest (identifier) @parameter.name))
(required_parameter value: (_) @parameter.default)
(optional_parameter pattern: (identifier) @parameter.name)

; Definitions
(function_declaration name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(function_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(method_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(method_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(abstract_method_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(abstract_class_declaration name: (_) @name (class_heritage)? @bases) @class
(interface_declaration name: (_) @name (extends_type_clause)? @bases) @class
(enum_declaration name: (_) @name) @class
(type_alias_declaration name: (_) @name value: (_) @value) @type
(internal_module name: (_) @name) @module
(public_field_definition name: (_) @name type: (_)? @returns value: (_)? @value) @field
(property_signature name: (_) @name type: (_)? @returns) @variable
(required_parameter (accessibility_modifier) pattern: (identifier) @name) @field
(enum_assignment name: (_) @name value: (_) @value) @field
(enum_body name: (_) @name @field)
