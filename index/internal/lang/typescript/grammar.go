package typescript

import (
	"sync"

	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"skel/index/internal/syntax"
)

// JavaScript is read with the TSX grammar too: one tree shape to handle, and most Flow annotations parse.
var (
	tsGrammar  = sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(typescript.GetLanguage(), kinds, fields) })
	tsxGrammar = sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(tsx.GetLanguage(), kinds, fields) })
)

// Nodes that are handled alike share a kind.
const (
	kClassDeclaration = syntax.FirstKind + iota
	kClass
	kMethodSignature
	kAccessibilityModifier
	kAmbientDeclaration
	kArguments
	kArray
	kArrayPattern
	kArrayType
	kArrowFunction
	kAsExpression
	kAssignmentExpression
	kAssignmentPattern
	kAugmentedAssignmentExpression
	kAwaitExpression
	kBinaryExpression
	kCallExpression
	kCallSignature
	kCatchClause
	kClassBody
	kClassHeritage
	kClassStaticBlock
	kComment
	kComputedPropertyName
	kConditionalType
	kConstructSignature
	kConstructorType
	kDecorator
	kEnumAssignment
	kEnumBody
	kEnumDeclaration
	kExportClause
	kExportSpecifier
	kExportStatement
	kExpressionStatement
	kExtendsClause
	kExtendsTypeClause
	kForInStatement
	kForStatement
	kFormalParameters
	kFunctionDeclaration
	kFunctionSignature
	kFunctionExpression
	kFunctionType
	kGenericType
	kIdentifier
	kIfStatement
	kImplementsClause
	kImport
	kImportAlias
	kImportClause
	kImportRequireClause
	kImportSpecifier
	kImportStatement
	kIndexSignature
	kIndexTypeQuery
	kInferType
	kInstantiationExpression
	kInterfaceBody
	kInterfaceDeclaration
	kNamespace
	kIntersectionType
	kJsxAttribute
	kJsxClosingElement
	kJsxElement
	kJsxExpression
	kJsxOpeningElement
	kJsxNamespaceName
	kLexicalDeclaration
	kVariableDeclaration
	kLiteralType
	kLookupType
	kMappedTypeClause
	kMemberExpression
	kMethodDefinition
	kNamedImports
	kNamespaceExport
	kNamespaceImport
	kNestedTypeIdentifier
	kNewExpression
	kNonNullExpression
	kNull
	kNumber
	kLiteral
	kObject
	kObjectAssignmentPattern
	kObjectPattern
	kObjectType
	kParameter
	kPair
	kPairPattern
	kParenthesizedExpression
	kPredefinedType
	kProgram
	kPropertyIdentifier
	kPropertySignature
	kFieldDefinition
	kRestPattern
	kRestType
	kReturnStatement
	kJump
	kSatisfiesExpression
	kSequenceExpression
	kShorthand
	kShorthandPattern
	kSpreadElement
	kStatementBlock
	kString
	kTemplateString
	kTemplateSubstitution
	kSubscriptExpression
	kSuper
	kSwitchBody
	kTernaryExpression
	kThis
	kThisType
	kTupleType
	kTypeAliasDeclaration
	kTypeArguments
	kTypeAssertion
	kTypeIdentifier
	kTypeParameter
	kTypeParameters
	kTypePredicate
	kTypeQuery
	kUnaryExpression
	kUnionType
	kUpdateExpression
	kVariableDeclarator
	kTypeWrapper

	// Tokens come last; see isOperand.
	tAbstract
	tAsync
	tDefault
	tGet
	tSet
	tGlobal
	tOf
	tReadonly
	tStatic
	tUsing
	tVar
	tInstanceof
	tStar
	tAnd
	tOr
	tNot
	tEquals
	tDiffers
	tOverride
	tDelete
)

const firstToken = tAbstract

const (
	fAlias syntax.Field = 1 + iota
	fAlternative
	fArgument
	fArguments
	fBody
	fCondition
	fConsequence
	fConstraint
	fConstructor
	fDeclaration
	fFunction
	fIndex
	fKey
	fKind
	fLeft
	fModule
	fName
	fObject
	fOperator
	fParameter
	fParameters
	fPattern
	fProperty
	fReturnType
	fRight
	fSource
	fType
	fTypeArguments
	fTypeParameters
	fValue
)

var kinds = map[string]syntax.Kind{
	"abstract_class_declaration": kClassDeclaration, "class_declaration": kClassDeclaration, "class": kClass,
	"abstract_method_signature": kMethodSignature, "method_signature": kMethodSignature,
	"accessibility_modifier": kAccessibilityModifier, "ambient_declaration": kAmbientDeclaration,
	"arguments": kArguments, "array": kArray, "array_pattern": kArrayPattern, "array_type": kArrayType,
	"arrow_function": kArrowFunction, "as_expression": kAsExpression,
	"assignment_expression": kAssignmentExpression, "assignment_pattern": kAssignmentPattern,
	"augmented_assignment_expression": kAugmentedAssignmentExpression, "await_expression": kAwaitExpression,
	"binary_expression": kBinaryExpression, "call_expression": kCallExpression, "call_signature": kCallSignature,
	"catch_clause": kCatchClause, "class_body": kClassBody, "class_heritage": kClassHeritage,
	"class_static_block": kClassStaticBlock, "comment": kComment, "html_comment": kComment,
	"computed_property_name": kComputedPropertyName, "conditional_type": kConditionalType,
	"construct_signature": kConstructSignature, "constructor_type": kConstructorType, "decorator": kDecorator,
	"enum_assignment": kEnumAssignment, "enum_body": kEnumBody, "enum_declaration": kEnumDeclaration,
	"export_clause": kExportClause, "export_specifier": kExportSpecifier, "export_statement": kExportStatement,
	"expression_statement": kExpressionStatement, "extends_clause": kExtendsClause,
	"extends_type_clause": kExtendsTypeClause, "for_in_statement": kForInStatement, "for_statement": kForStatement,
	"formal_parameters": kFormalParameters, "function_declaration": kFunctionDeclaration,
	"generator_function_declaration": kFunctionDeclaration, "function_signature": kFunctionSignature,
	"function_expression": kFunctionExpression, "generator_function": kFunctionExpression,
	"function_type": kFunctionType, "generic_type": kGenericType, "identifier": kIdentifier,
	"if_statement": kIfStatement, "implements_clause": kImplementsClause, "import": kImport,
	"import_alias": kImportAlias, "import_clause": kImportClause, "import_require_clause": kImportRequireClause,
	"import_specifier": kImportSpecifier, "import_statement": kImportStatement, "index_signature": kIndexSignature,
	"index_type_query": kIndexTypeQuery, "infer_type": kInferType,
	"instantiation_expression": kInstantiationExpression, "interface_body": kInterfaceBody,
	"interface_declaration": kInterfaceDeclaration, "internal_module": kNamespace, "module": kNamespace,
	"intersection_type": kIntersectionType, "jsx_closing_element": kJsxClosingElement, "jsx_element": kJsxElement,
	"jsx_opening_element": kJsxOpeningElement, "jsx_self_closing_element": kJsxOpeningElement,
	"jsx_attribute": kJsxAttribute, "jsx_expression": kJsxExpression,
	"jsx_namespace_name": kJsxNamespaceName, "lexical_declaration": kLexicalDeclaration,
	"variable_declaration": kVariableDeclaration, "literal_type": kLiteralType, "lookup_type": kLookupType,
	"mapped_type_clause": kMappedTypeClause, "member_expression": kMemberExpression,
	"nested_identifier": kMemberExpression, "method_definition": kMethodDefinition, "named_imports": kNamedImports,
	"namespace_export": kNamespaceExport, "namespace_import": kNamespaceImport,
	"nested_type_identifier": kNestedTypeIdentifier, "new_expression": kNewExpression,
	"non_null_expression": kNonNullExpression, "null": kNull, "undefined": kNull, "number": kNumber,
	"true": kLiteral, "false": kLiteral, "regex": kLiteral, "object": kObject,
	"object_assignment_pattern": kObjectAssignmentPattern, "object_pattern": kObjectPattern,
	"object_type": kObjectType, "required_parameter": kParameter, "optional_parameter": kParameter, "pair": kPair,
	"pair_pattern": kPairPattern, "parenthesized_expression": kParenthesizedExpression,
	"predefined_type": kPredefinedType, "program": kProgram, "property_identifier": kPropertyIdentifier,
	"private_property_identifier": kPropertyIdentifier, "property_signature": kPropertySignature,
	"public_field_definition": kFieldDefinition, "rest_pattern": kRestPattern, "rest_type": kRestType,
	"return_statement": kReturnStatement, "throw_statement": kJump, "continue_statement": kJump,
	"break_statement": kJump, "satisfies_expression": kSatisfiesExpression,
	"sequence_expression": kSequenceExpression, "shorthand_property_identifier": kShorthand,
	"shorthand_property_identifier_pattern": kShorthandPattern, "spread_element": kSpreadElement,
	"statement_block": kStatementBlock, "string": kString, "template_string": kTemplateString,
	"template_substitution": kTemplateSubstitution, "subscript_expression": kSubscriptExpression, "super": kSuper,
	"switch_body": kSwitchBody, "ternary_expression": kTernaryExpression, "this": kThis, "this_type": kThisType,
	"tuple_type": kTupleType, "type_alias_declaration": kTypeAliasDeclaration, "type_arguments": kTypeArguments,
	"type_assertion": kTypeAssertion, "type_identifier": kTypeIdentifier, "type_parameter": kTypeParameter,
	"type_parameters": kTypeParameters, "type_predicate": kTypePredicate, "type_query": kTypeQuery,
	"unary_expression": kUnaryExpression, "union_type": kUnionType, "variable_declarator": kVariableDeclarator,
	"type_annotation": kTypeWrapper, "type_predicate_annotation": kTypeWrapper, "opting_type_annotation": kTypeWrapper,
	"omitting_type_annotation": kTypeWrapper, "adding_type_annotation": kTypeWrapper,
	"parenthesized_type": kTypeWrapper, "readonly_type": kTypeWrapper, "optional_type": kTypeWrapper,
	"flow_maybe_type": kTypeWrapper, "constraint": kTypeWrapper, "default_type": kTypeWrapper,
	"asserts_annotation": kTypeWrapper, "asserts": kTypeWrapper, "update_expression": kUpdateExpression,

	"'abstract'": tAbstract, "'async'": tAsync, "'default'": tDefault, "'get'": tGet, "'set'": tSet,
	"'global'": tGlobal, "'of'": tOf, "'readonly'": tReadonly, "'static'": tStatic, "'using'": tUsing,
	"'var'": tVar, "'instanceof'": tInstanceof, "'*'": tStar, "'&&'": tAnd, "'||'": tOr, "'??'": tOr, "'!'": tNot,
	"'==='": tEquals, "'=='": tEquals, "'!=='": tDiffers, "'!='": tDiffers, "override_modifier": tOverride,
	"'delete'": tDelete,
}

var fields = map[string]syntax.Field{
	"alias": fAlias, "alternative": fAlternative, "argument": fArgument, "arguments": fArguments, "body": fBody,
	"condition": fCondition, "consequence": fConsequence, "constraint": fConstraint, "constructor": fConstructor,
	"declaration": fDeclaration, "function": fFunction, "index": fIndex, "key": fKey, "kind": fKind, "left": fLeft,
	"module": fModule, "name": fName, "object": fObject, "operator": fOperator, "parameter": fParameter,
	"parameters": fParameters, "pattern": fPattern, "property": fProperty, "return_type": fReturnType,
	"right": fRight, "source": fSource, "type": fType, "type_arguments": fTypeArguments,
	"type_parameters": fTypeParameters, "value": fValue,
}
